import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { aboutSchema } from './benchmark.js';
import { caseId, formatVersion, isoTime } from './format.js';
import { readJsonLines } from './json-files.js';
import { partitionSchema } from './label.js';

export const REVISIONS_FILE = 'revisions.jsonl';
export const PARENT_FILE = 'revised-from.json';

const reason = z.string().trim().min(1).describe('Why. It is published only for a validation or train case.');
/** YAML reads an id such as 12345678e1 as a number, and loses its spelling. */
const quotedCaseId = z.string({ error: 'must be a case id in quotes' }).pipe(caseId);

/** The file that a maintainer gives to `revise`. */
export const changesSchema = z.strictObject({
  about: z
    .strictObject({ ...aboutSchema.shape, exclusions: aboutSchema.shape.exclusions.unwrap() })
    .partial()
    .optional()
    .describe('New wording.'),
  categories: z.record(z.string(), z.number().positive()).optional().describe('New weights, by category.'),
  limits: z.record(z.string(), z.unknown()).optional().describe('Changes to the protocol.'),
  correct: z.array(z.strictObject({ case: quotedCaseId, cause: z.string(), reason })).default([]),
  retire: z.array(z.strictObject({ case: quotedCaseId, reason })).default([]),
  add_faults: z
    .strictObject({
      catalog: z.string().optional().describe("A folder, from this file's own. Without it, the built-in catalog."),
      reason,
    })
    .optional(),
  add_cases: z
    .array(
      z.strictObject({
        count: z.number().int().positive(),
        partition: partitionSchema,
        faults: z.array(z.string()).min(1).optional().describe('Draws only these faults.'),
        reason,
      }),
    )
    .default([]),
  fresh_test: z
    .strictObject({
      count: z.number().int().positive().optional().describe('By default, as many cases as there were.'),
      old_cases: z.enum(['retire', 'train', 'validation']).default('retire'),
      reason,
    })
    .optional(),
});
export type Changes = z.infer<typeof changesSchema>;

/** A line of `hidden/revisions.jsonl`: one change made since the first release. */
const revisionSchema = z.object({
  time: isoTime,
  from_release: z.string(),
  kind: z.enum(['correct', 'retire', 'add_faults', 'add_cases', 'fresh_test']),
  reason: z.string(),
  cases: z.array(caseId),
  partition: partitionSchema.nullable().describe('Where those cases were when the change was made.'),
  was: z.string().optional().describe('The cause id before a correction.'),
  now: z.string().optional().describe('The cause id after it.'),
  exposed_families: z.array(z.string()).optional().describe('Families that left the testbed after being public.'),
});
export type Revision = z.infer<typeof revisionSchema>;

export function readRevisions(hiddenDir: string): Revision[] {
  const path = join(hiddenDir, REVISIONS_FILE);
  return existsSync(path) ? readJsonLines(path, revisionSchema) : [];
}

/** `hidden/revised-from.json`, which a revised testbed has until it is frozen. */
export const parentSchema = z.object({ format_version: formatVersion, release: z.string(), path: z.string() });
