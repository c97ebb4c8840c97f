import type { Protocol } from '../../contract/benchmark.js';
import type { Task } from '../../contract/task.js';
import { liveTask } from '../live/live-task.js';
import { proseTask } from '../prose/prose-task.js';

/** A case's task as an agent has it under a protocol. */
export function givenTask(stored: Task, { prose, live, act_once = false }: Protocol): Task {
  const task = prose ? proseTask(stored) : stored;
  return live ? liveTask(task, act_once) : task;
}
