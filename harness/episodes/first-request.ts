import type { Benchmark, Protocol } from '../../contract/benchmark.js';
import type { Task } from '../../contract/task.js';
import { openingMessage, systemMessage } from '../model/first-messages.js';
import { givenTask } from '../running/given-task.js';
import { toolListOf } from '../tools/tool-list.js';

/** What the tool loop first sends a model, for a case's task as it is stored. */
export const firstRequest = (task: Task, wording: Benchmark['prompt'], protocol: Protocol) => ({
  system: systemMessage(wording, protocol, 'tools'),
  prompt: openingMessage(protocol),
  tools: toolListOf(givenTask(task, protocol)),
});
