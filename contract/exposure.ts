import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { isoTime } from './format.js';
import { formatJsonLines, readJsonLines } from './json-files.js';
import { partitionSchema } from './label.js';

export const EXPOSURE_FILE = 'exposure.jsonl';

const when = { time: isoTime, release: z.string().describe('The version that the entry is about.') };

const publicationSchema = z.object({
  event: z.literal('published'),
  ...when,
  evidence: z.array(partitionSchema).describe('The partitions whose evidence was given out.'),
  labels: z.array(partitionSchema).describe('The partitions whose labels were given out.'),
  note: z.string().describe('How, or to whom.'),
});
export type Publication = z.infer<typeof publicationSchema>;

const contaminationSchema = z
  .enum(['detected', 'not-detected', 'unknown'])
  .describe('"not-detected" needs a probe whose every question was answered. Anything less is "unknown".');

const tally = z.object({ asked: z.number().int(), answered: z.number().int(), completed: z.number().int() });

const modelProbeSchema = z.object({
  event: z.literal('probed'),
  ...when,
  model: z.string(),
  result: contaminationSchema,
  canary: tally,
  log_lines: tally,
});
export type ModelProbe = z.infer<typeof modelProbeSchema>;

export const exposureSchema = z.discriminatedUnion('event', [publicationSchema, modelProbeSchema]);
export type Exposure = z.infer<typeof exposureSchema>;

/** The register grows after a release is frozen, so it lies in the hidden half and outside the manifest. */
export function readExposure(hiddenDir: string): Exposure[] {
  const path = join(hiddenDir, EXPOSURE_FILE);
  return existsSync(path) ? readJsonLines(path, exposureSchema) : [];
}

export function recordExposure(hiddenDir: string, ...entries: Exposure[]): void {
  appendFileSync(join(hiddenDir, EXPOSURE_FILE), formatJsonLines(entries));
}
