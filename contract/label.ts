import { z } from 'zod';
import { caseId } from './format.js';

export const partitionSchema = z.enum(['train', 'validation', 'test', 'holdout']).describe("The case's partition.");
export type Partition = z.infer<typeof partitionSchema>;

/** Whether a partition's labels are public. */
export function isOpen(partition: string): boolean {
  return partition === 'validation' || partition === 'train';
}

export const difficultySchema = z.enum(['easy', 'medium', 'hard']);
export type Difficulty = z.infer<typeof difficultySchema>;

export const runtimeSchema = z.enum(['virtual', 'docker']);
export type RuntimeName = z.infer<typeof runtimeSchema>;

/** The `system` of every case whose system was made for it alone. */
export const GENERATED_SYSTEM = 'generated';

export const indexRowSchema = z.object({
  case_id: caseId,
  partition: partitionSchema,
  sha256: z.string().describe('The digest of the evidence files, before compression.'),
});
export type IndexRow = z.infer<typeof indexRowSchema>;

export const labelSchema = z.object({
  case_id: caseId,
  cause_id: z.string().describe('The right answer.'),
  component: z.string().nullable().describe('The component to blame; null where there is no fault.'),
  fault: z.string().nullable().describe('The fault; null where there is none, or only the component is known.'),
  category: z.string().describe("The fault's category, or none."),
  family: z.string().describe('Cases of one family are alike. It is the unit of splitting and of uncertainty.'),
  partition: partitionSchema,
  origin: z.enum(['simulated', 'collected']).describe('Whether the case was generated or imported.'),
  difficulty: difficultySchema.nullable().describe("Set by the scenario's structure; null for a collected case."),
  system: z.string().describe('The system that the case comes from.'),
  runtime: runtimeSchema.nullable().describe('What ran the scenario; null for a collected case.'),
  selection_probability: z
    .number()
    .positive()
    .max(1)
    .nullable()
    .describe("The chance that one draw in the category picks this case's family; null where cases were not drawn."),
  weight: z.number().positive().describe("The case's design weight within its category."),
  site: z
    .string()
    .nullable()
    .optional()
    .describe("On a platform: where the alerted journey's bad requests lose their time or first fail."),
  hops: z
    .number()
    .int()
    .nullable()
    .optional()
    .describe('On a platform: the entities crossed from the cause to the site.'),
  change: z.string().optional().describe('On a platform: the id of the change that carried the fault.'),
  accepted: z.array(z.string()).optional().describe('Other cause ids that review accepts. Each scores as right.'),
  unresolved: z
    .boolean()
    .optional()
    .describe('True while reviewers disagree. The case is left out of scores, which say so.'),
});
export type Label = z.infer<typeof labelSchema>;

/** The label's cause, then its accepted alternatives. */
export const rightCausesOf = (label: Label) => [...new Set([label.cause_id, ...(label.accepted ?? [])])];
