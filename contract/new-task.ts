import { z } from 'zod';
import { answerSchema } from './answer.js';
import { type MetricNotes, telemetryFields } from './fields.js';
import { FORMAT_VERSION } from './format.js';
import { PROMPTS } from './prompts.js';
import type { Task } from './task.js';

/** Completes a task with what every case says alike: the prompt, the answer's schema and the fields' meanings. */
export function newTask(
  particulars: Omit<Task, 'format_version' | 'prompt' | 'answer_schema' | 'fields'>,
  metrics?: MetricNotes,
): Task {
  const fields = Object.entries(telemetryFields(metrics)).map(([file, described]) => [
    file,
    Object.fromEntries(Object.entries(described).map(([name, { meaning }]) => [name, meaning])),
  ]);
  return {
    format_version: FORMAT_VERSION,
    prompt: PROMPTS.task,
    ...particulars,
    answer_schema: z.toJSONSchema(answerSchema, { io: 'input' }),
    fields: Object.fromEntries(fields),
  };
}
