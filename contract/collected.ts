import { z } from 'zod';
import { sourceSchema } from './benchmark.js';
import { caseId, formatVersion, isoTime } from './format.js';
import { labelSchema } from './label.js';
import { taskSchema } from './task.js';
import { topologySchema } from './telemetry.js';

export const PROVENANCE_FILE = 'source.json';
export const REVIEWS_FILE = 'reviews.jsonl';
export const UNREAD_FILE = 'unread.jsonl';
/** Holds the secret that the ids and redaction tags of collected cases derive from. */
export const IMPORT_KEY_FILE = 'import-key';

/** `hidden/cases/<case_id>/source.json`: where a collected case and its first label came from. */
export const provenanceSchema = z.object({
  format_version: formatVersion,
  case_id: caseId,
  source: z.string().describe('The name of an entry in the sources of benchmark.json.'),
  name: z.string().describe("The source's own name for the incident."),
  cause_id: z.string().describe('The cause that the source gave.'),
  accepted: z.array(z.string()).describe('The other causes that the source accepts.'),
  established: z.object({ by: z.string(), how: z.string() }).describe('Who established the cause, and how.'),
  moved_s: z.number().int().optional().describe('The seconds that were added to every time of the case.'),
});
export type Provenance = z.infer<typeof provenanceSchema>;

/** One line of `hidden/reviews.jsonl`. Lines are only ever added. */
export const verdictSchema = z.object({
  case_id: caseId,
  reviewer: z.string(),
  cause_id: z.string().nullable().describe('Null where the reviewer cannot tell.'),
  accepted: z.array(z.string()).describe('Other causes that the reviewer would count as right.'),
  ruling: z.boolean().describe('Whether this settles the label, over the verdicts before it.'),
  note: z.string().optional(),
  time: isoTime,
});
export type Verdict = z.infer<typeof verdictSchema>;

export const RCAEVAL_SIDE_FILE = 'faultbed.json';

/** Lies beside an exported RCAEval case, and holds what that layout has no place for. */
export const rcaevalSideSchema = z.object({
  format_version: formatVersion,
  label: labelSchema,
  task: taskSchema.pick({ window: true, allowed_causes: true, faults: true, objectives: true, notes: true }),
  topology: topologySchema,
  source: sourceSchema.omit({ cases: true }),
  services: z.record(z.string(), z.string()).describe("Each service's real name."),
  apostrophes: z.boolean().optional().describe('Whether text that looks like a formula has an apostrophe before it.'),
  columns: z.record(z.string(), z.object({ component: z.string(), instance: z.string(), metric: z.string() })),
  metrics: z.record(z.string(), z.object({ unit: z.string(), meaning: z.string() })),
});
export type RcaevalSide = z.infer<typeof rcaevalSideSchema>;
