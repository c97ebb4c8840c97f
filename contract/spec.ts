import { z } from 'zod';
import { aboutSchema, protocolSchema } from './benchmark.js';
import { CLASSIC, slug } from './fault.js';
import { difficultySchema, partitionSchema } from './label.js';
import { nameSchema } from './system.js';

export const MAX_CASES = 200_000;
export const MAX_ATTEMPTS = 200;
const MAX_WINDOW_S = 7200;
const GENERATED_SIZES = { min: 8, max: 200 };

export const workloadShape = z.enum(['steady', 'ramping', 'bursty']);
export type WorkloadShape = z.infer<typeof workloadShape>;

const someWeight = (weights: Record<string, number | undefined>) => Object.values(weights).some(Boolean);
const weight = z.number().min(0);
const size = z.number().int().min(GENERATED_SIZES.min).max(GENERATED_SIZES.max);

const systemsSchema = z
  .strictObject({
    named: z.array(nameSchema).default([]).describe('Systems of the catalog.'),
    generated_share: z
      .number()
      .min(0)
      .max(1)
      .default(0)
      .describe('The share of cases that each get a generated system.'),
    generated_components: z
      .tuple([size, size])
      .refine(([least, most]) => least <= most, 'write the smaller size first')
      .default([8, 60])
      .describe("The range of a generated system's size, drawn evenly on a log scale."),
    platform: z.boolean().optional().describe('If true, a system that has no platform is given the usual one.'),
  })
  .refine(
    ({ named, generated_share }) => named.length > 0 || generated_share > 0,
    'name a system, or give a generated_share',
  );

export const windowSchema = z
  .strictObject({
    evidence_s: z.number().int().min(40).max(MAX_WINDOW_S).default(600).describe('The length of the evidence.'),
    scrape_s: z.number().int().min(1).max(60).default(5).describe('The time between metric rows.'),
    trace_share: z.number().gt(0).max(1).default(0.1).describe('The share of traces kept.'),
    bad_trace_share: z
      .number()
      .gt(0)
      .max(1)
      .optional()
      .describe("The share kept of the traces whose user's request failed or was slow, if it is to be higher."),
    recovery_s: z
      .number()
      .int()
      .min(20)
      .max(1800)
      .default(70)
      .describe("How long the run goes on after the fault's removal. Its second half is judged."),
  })
  .refine(({ evidence_s, scrape_s }) => evidence_s >= 8 * scrape_s, 'evidence_s must hold at least 8 scrapes');
export type Window = z.infer<typeof windowSchema>;

export const specSchema = z.strictObject({
  extends: z.string().optional().describe('A spec, by name or path, that gives every key this one leaves out.'),
  ...aboutSchema.shape,
  cases: z.number().int().min(1).max(MAX_CASES).describe('How many cases to make.'),
  categories: z
    .record(slug, z.number().positive())
    .refine(someWeight, 'name at least one category')
    .describe("Each category's weight, in the draw and in the score. Cases with no fault are the category none."),
  fault_sets: z
    .array(slug)
    .default([CLASSIC])
    .describe('The sets whose faults are drawn, checked against, and offered as answers.'),
  faults: z.array(slug).min(1).optional().describe('If given, only these faults are drawn. They may be of any set.'),
  systems: systemsSchema.describe('Where the cases take place.'),
  workloads: z.array(workloadShape).min(1).default(workloadShape.options).describe('The shapes of load, drawn evenly.'),
  difficulty: z
    .partialRecord(difficultySchema, weight)
    .refine(someWeight, 'give some difficulty a weight')
    .default({ easy: 1, medium: 2, hard: 2 })
    .describe("Each difficulty's weight."),
  depth: z
    .boolean()
    .optional()
    .describe(
      'On a platform: if true, difficulty sets the length of the chain, and other faults of the catalog stand by in place of decoys.',
    ),
  window: windowSchema.prefault({}).describe('What a case records.'),
  cases_per_family: z.number().int().min(1).default(1).describe('The most cases that one family may have.'),
  max_attempts: z
    .number()
    .int()
    .min(1)
    .max(MAX_ATTEMPTS)
    .default(40)
    .describe('Scenarios drawn for one case before giving up.'),
  split: z
    .partialRecord(partitionSchema, weight)
    .refine(someWeight, 'give some partition a weight')
    .default({ validation: 1, test: 2 })
    .describe("Each partition's weight."),
  protocol: protocolSchema.prefault({}).describe('The limits that agents run under.'),
});
export type Spec = z.infer<typeof specSchema>;
