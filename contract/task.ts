import { z } from 'zod';
import { caseId, formatVersion, isoTime } from './format.js';

/** The cause id, and the category, of a case with no fault. */
export const NO_FAULT = 'none';

export const objectiveSchema = z.object({
  journey: z.string().describe('The user journey that the objective covers.'),
  latency_ms: z.number().positive().describe('A request is good if it succeeds within this time.'),
  target: z.number().gt(0).lt(1).describe('The share of requests that must be good.'),
  freshness_s: z.number().optional().describe('On a platform: a request that reads older data than this is not good.'),
  lag_s: z.number().optional().describe('On a platform: nor is one whose message joins a queue further behind.'),
  complete: z.boolean().optional().describe('On a platform: if true, nor is one whose answer lacks an optional part.'),
});
export type Objective = z.infer<typeof objectiveSchema>;

const faultNoteSchema = z.object({
  id: z.string().describe('The second half of a cause id.'),
  category: z.string().describe("The fault's category."),
  description: z.string().describe('What the fault is.'),
  blame: z.string().describe('Which component a cause id names for this fault.'),
});
export type FaultNote = z.infer<typeof faultNoteSchema>;

export const taskSchema = z.object({
  format_version: formatVersion,
  case_id: caseId,
  prompt: z.string().describe('What the agent is asked to do.'),
  window: z
    .object({
      start: isoTime.describe('When the evidence begins.'),
      end: isoTime.describe('When the evidence ends.'),
    })
    .describe('The time that the evidence covers.'),
  reported_at: isoTime.describe('When someone asked for a diagnosis. A fault, if there is one, began no later.'),
  alert: z
    .object({
      text: z.string().describe('What it says.'),
      journey: z.string().describe('The journey that it is about.'),
      time: isoTime.describe('When it reached the person on call.'),
    })
    .optional()
    .describe('On a platform: the alert that the case starts from.'),
  objectives: z.array(objectiveSchema).describe("The system's objectives; empty where they are not known."),
  prose: z
    .literal(true)
    .optional()
    .describe('In a prose run: the answer is a report, and no cause or fault is listed.'),
  live: z
    .object({
      once: z.boolean().describe('Whether the actions come with the answer, and not through the tools.'),
      guide: z.array(z.string()).describe('The rules, the actions and the keys that can be set.'),
    })
    .optional()
    .describe('In a live run: the incident goes on, and the agent can act on it.'),
  allowed_causes: z.array(z.string()).min(1).describe('Every cause id that is a valid answer.'),
  faults: z.array(faultNoteSchema).describe('The faults that the allowed causes name.'),
  missing_signals: z
    .array(z.string())
    .optional()
    .describe('Signals that the source of a collected case did not record.'),
  notes: z.array(z.string()).optional().describe('What else to know about the evidence of a collected case.'),
  answer_schema: z.record(z.string(), z.unknown()).describe('The JSON Schema of an answer.'),
  fields: z
    .record(z.string(), z.record(z.string(), z.string()))
    .describe('The meaning of each field, by evidence file.'),
});
export type Task = z.infer<typeof taskSchema>;

/** A task as an agent may be given it. Only in a prose run can it list no cause. */
export const givenTaskSchema = taskSchema
  .extend({ allowed_causes: z.array(z.string()) })
  .refine(({ prose, allowed_causes }) => prose || allowed_causes.length > 0, {
    path: ['allowed_causes'],
    error: 'must list a cause',
  });

export interface Cause {
  component: string | null;
  fault: string | null;
}

export function causeId(component: string, fault: string): string {
  return `${component}/${fault}`;
}

/** Splits a cause id. A collected component's name may hold a slash, so only a known fault ends one. */
export function splitCause(id: string, faults: readonly { id: string }[]): Cause {
  if (id === NO_FAULT) return { component: null, fault: null };
  const slash = id.lastIndexOf('/');
  const fault = id.slice(slash + 1);
  return slash > 0 && faults.some((known) => known.id === fault)
    ? { component: id.slice(0, slash), fault }
    : { component: id, fault: null };
}
