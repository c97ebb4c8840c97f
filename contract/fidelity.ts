import { z } from 'zod';
import { checkResultSchema } from './case-record.js';
import { formatVersion } from './format.js';

/** `fidelity.json` of a fidelity folder. A folder is resumed only with the same. */
export const fidelitySettingsSchema = z.object({
  format_version: formatVersion,
  seed: z.string(),
  system: z.string(),
  spec_digest: z.string(),
  catalog_digest: z.string(),
  simulator_version: z.number(),
});
export type FidelitySettings = z.infer<typeof fidelitySettingsSchema>;

const symptomSchema = z.object({
  component: z.string(),
  signal: z.string().describe('A metric, a log pattern, or an aspect of the spans of one operation.'),
  direction: z.enum(['up', 'down']),
});
export type Symptom = z.infer<typeof symptomSchema>;

const outcomeSchema = z.object({
  checks: z.array(checkResultSchema),
  symptoms: z.array(symptomSchema).describe('What moved after the onset, against the baseline of the same run.'),
});
export type Outcome = z.infer<typeof outcomeSchema>;

const pairSchema = z.object({
  draw: z.number().int().describe("The scenario's place among those drawn for the fault, from 0."),
  component: z.string().describe("The fault's target."),
  virtual: outcomeSchema,
  docker: outcomeSchema,
});
export type Pair = z.infer<typeof pairSchema>;

/** `faults/<id>.json`: each scenario of one fault that was run on both runtimes, in order. */
export const faultPairsSchema = z.object({ format_version: formatVersion, pairs: z.array(pairSchema) });
