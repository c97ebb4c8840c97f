import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { exposureSchema } from './exposure.js';
import { formatVersion, isoTime } from './format.js';
import { readJson } from './json-files.js';
import { type Partition, partitionSchema } from './label.js';

export const PACK_FILE = 'pack.json';

const referenceResultSchema = z.object({
  agent: z.string(),
  partition: partitionSchema,
  cases: z.number().int(),
  accuracy: z.object({ estimate: z.number().nullable(), low: z.number().nullable(), high: z.number().nullable() }),
});
export type ReferenceResult = z.infer<typeof referenceResultSchema>;

/** `public/pack.json`, which only a packed release has. */
export const packSchema = z.object({
  format_version: formatVersion,
  packed_at: isoTime,
  manifest_digest: z.string(),
  reference_results: z
    .array(referenceResultSchema)
    .describe('Whole scores only: marks by case would give labels away.'),
  exposure: z.array(exposureSchema).describe('The exposure register, when it was packed.'),
  digest: z.string().describe('Of all the other fields.'),
});
export type Pack = z.infer<typeof packSchema>;

/** A pack lists these cases in its index, which keeps the fingerprint, but does not hold them. */
export const UNPACKED_PARTITION: Partition = 'holdout';

export function isPack(publicDir: string): boolean {
  return existsSync(join(publicDir, PACK_FILE));
}

export function readPack(publicDir: string): Pack | undefined {
  return isPack(publicDir) ? readJson(join(publicDir, PACK_FILE), packSchema) : undefined;
}
