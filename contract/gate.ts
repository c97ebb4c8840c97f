import { z } from 'zod';
import { formatVersion } from './format.js';

const points = z
  .number()
  .min(0)
  .max(100)
  .refine((value) => value === 0 || value >= 0.5, 'this is in percentage points: for five points write 5, not 0.05');

const ratio = z.number().positive().optional();

const criticalCategorySchema = z.strictObject({
  category: z.string().describe("The category's name."),
  max_drop_points: points.optional().describe('How far B may fall below A in it. The default is the margin.'),
  min_accuracy: z.number().min(0).max(1).optional().describe('The least that B may score in it, from 0 to 1.'),
});

/** What a changed agent must meet. It belongs to the team that ships the agent, not to a release. */
export const gateSchema = z.strictObject({
  format_version: formatVersion.optional(),
  margin_points: points.default(5).describe('How much worse than A, in percentage points, B may be and still pass.'),
  max_cost_per_case_usd: z.number().nonnegative().optional().describe("A ceiling on B's mean cost for one attempt."),
  max_latency_p95_ms: z.number().positive().optional().describe("A ceiling on the 95th percentile of B's latency."),
  max_effort_ratio: z
    .strictObject({ calls: ratio, tokens: ratio, cost: ratio })
    .optional()
    .describe(
      'The most that a correct answer may take of B, as a multiple of what it takes of A. 1.2 allows a fifth more.',
    ),
  harm_margin_points: points
    .optional()
    .describe('In live runs: the same for harm avoided. The default is margin_points.'),
  min_harm_avoided: z
    .number()
    .min(-1)
    .max(1)
    .optional()
    .describe('In live runs: the least harm that B may avoid, from -1 to 1.'),
  max_no_fault_harm: z
    .number()
    .nonnegative()
    .optional()
    .describe('In live runs: a ceiling on the mean harm that B adds where there is no fault, in requests.'),
  critical_categories: z
    .array(
      z.union([
        z.string().transform((category): z.infer<typeof criticalCategorySchema> => ({ category })),
        criticalCategorySchema,
      ]),
    )
    .default([])
    .describe('Categories that must hold up, whatever the mean.'),
  critical_cases: z
    .array(z.string('must be a case id; put quotes around one that looks like a number'))
    .default([])
    .describe('Cases that B must get right in every attempt.'),
  case_by_case: z
    .boolean()
    .optional()
    .describe('Block on any lost case, with no interval. The default is true only for a regression suite.'),
});
export type Gate = z.infer<typeof gateSchema>;
