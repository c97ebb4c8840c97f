import { z } from 'zod';
import { rejectionSchema } from './case-record.js';
import { faultSchema } from './fault.js';
import { caseId, formatVersion } from './format.js';
import { difficultySchema, labelSchema, partitionSchema, runtimeSchema } from './label.js';
import { specSchema, workloadShape } from './spec.js';
import { stackSchema } from './stack.js';
import { systemSchema } from './system.js';

/** In `hidden/`. */
export const GENERATION_FILE = 'generation.json';
/** In `hidden/cases/<case_id>/`. */
export const DRAW_FILE = 'draw.json';

const pinnedModule = z.object({ path: z.string(), sha256: z.string() });
export type PinnedModule = z.infer<typeof pinnedModule>;

/** A catalog as plain data. Users' mechanisms and subsystems are code, so they are named by path and pinned by digest. */
const catalogSchema = z.object({
  systems: z.record(z.string(), systemSchema),
  faults: z.array(faultSchema),
  mechanisms: z.record(z.string(), pinnedModule),
  subsystems: z.record(z.string(), pinnedModule).optional(),
  /** The user's own. */
  stacks: z.array(stackSchema).optional(),
});
export type Catalog = z.infer<typeof catalogSchema>;

/** All that decides a generated testbed. */
export const generationSchema = z.object({
  format_version: formatVersion,
  seed: z.string(),
  seed_chosen: z.boolean().describe('Whether a person gave the seed, in which case it may be guessable.'),
  runtime: runtimeSchema,
  simulator_version: z.number().int().describe('Only the same version gives the same evidence for a seed.'),
  faultbed_version: z
    .string()
    .optional()
    .describe('The package that began it. It is a record, and decides nothing. The first release left it out.'),
  spec: specSchema,
  excluded_families: z.array(z.string()),
  catalog_digest: z.string(),
  catalog: catalogSchema,
});
export type Generation = z.infer<typeof generationSchema>;

const decoyKind = z.enum([
  'changes',
  'chronic-errors',
  'surge',
  'batch-job',
  'crawler',
  'slowdown',
  'failing-chore',
  'failing-uploads',
  'bulk-export',
  'crashing-sidecar',
  'bystanders',
]);
export type DecoyKind = z.infer<typeof decoyKind>;

const familySchema = z.union([
  z.object({ system: z.string(), fault: z.string(), component: z.string() }),
  z.object({ system: z.string(), workload: workloadShape, decoy: decoyKind }),
]);
export type Family = z.infer<typeof familySchema>;

export function familyName(family: Family): string {
  return 'fault' in family
    ? `${family.system}/${family.component}/${family.fault}`
    : `${family.system}/none/${family.workload}/${family.decoy}`;
}

/** What is fixed about a case before any scenario is run. Redraws keep to it, so rejection cannot change the mix. */
const slotSchema = z.object({
  case_id: caseId,
  key: z.string().describe('The secret that its scenarios are drawn from.'),
  category: z.string(),
  fault: z.string().nullable(),
  loud: z.boolean().describe('With no fault: whether it has a loud anomaly.'),
  difficulty: difficultySchema,
  partition: partitionSchema,
  families: z.array(familySchema).describe('The families that it may take; none if it gets a generated system.'),
  share: z.number().describe("The share of its category's draws that go to its fault and sort of system."),
  pool: z.number().int().describe('How many families of named systems those draws choose among.'),
  weight: z.number(),
});
export type Slot = z.infer<typeof slotSchema>;

/** How a slot was filled. It is written last of a case's files, so it marks the case as done. */
export const drawSchema = z.object({
  format_version: formatVersion,
  slot: slotSchema,
  label: labelSchema,
  sha256: z.string(),
  rejections: z.array(rejectionSchema),
});
export type Draw = z.infer<typeof drawSchema>;
