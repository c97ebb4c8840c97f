import { z } from 'zod';
import { caseId, formatVersion, isoTime } from './format.js';
import { difficultySchema } from './label.js';
import { storySchema } from './story.js';

export const checkName = z.enum(['baseline', 'effect', 'impact', 'cause', 'label', 'answerable', 'recovery']);
export type CheckName = z.infer<typeof checkName>;

export const checkResultSchema = z.object({
  check: checkName.describe('Which check this is.'),
  passed: z.boolean().describe('Whether it holds.'),
  detail: z.string().describe('What was found, with its numbers.'),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

const direction = z.enum(['up', 'down']).describe('Which way it moved against the control.');

const linePatterns = z.array(
  z.object({ component: z.string(), pattern: z.string().describe('The message, as logPattern gives it.') }),
);

/** What differs between a faulty run and its control, after the onset. */
const changedSignalsSchema = z.object({
  metrics: z.array(z.object({ component: z.string(), instance: z.string(), metric: z.string(), direction })),
  logs: linePatterns,
  stopped: linePatterns
    .optional()
    .describe(
      'The lines that the control goes on writing, and the run does not. A case has only the routine ones, and only on a platform.',
    ),
  spans: z.array(
    z.object({ component: z.string(), name: z.string(), aspect: z.enum(['duration', 'errors', 'count']), direction }),
  ),
});
export type ChangedSignals = z.infer<typeof changedSignalsSchema>;

/** `hidden/cases/<case_id>/record.json` of a simulated case. The control's metrics lie beside it. */
export const caseRecordSchema = z.object({
  format_version: formatVersion,
  case_id: caseId,
  onset: isoTime.nullable().describe('When the fault began; null where there is none.'),
  proof: z
    .enum(['control', 'removal', 'no-fault'])
    .describe('What shows the cause: an exact control, or a breach that begins and ends with the fault.'),
  checks: z.array(checkResultSchema).describe('The checks that the case passed.'),
  scenario: z.record(z.string(), z.unknown()).describe('The scenario that was run.'),
  injection: z
    .array(z.record(z.string(), z.unknown()))
    .describe('Each setting that the fault changed, and when. Those of a bystander or a rule say whose they are.'),
  changed: changedSignalsSchema.nullable().describe('The signals that the fault changed; null with no control.'),
  story: storySchema.optional().describe('On a platform: the chain from the cause to the site, and the bystanders.'),
});
export type CaseRecord = z.infer<typeof caseRecordSchema>;

export const rejectionSchema = z.object({
  reason: checkName.describe('The first check that failed. Those that need no control are made first.'),
  detail: z.string().describe('What it found.'),
  system: z.string().describe("The scenario's system."),
  category: z.string().describe("The scenario's category."),
  fault: z.string().nullable().describe("The scenario's fault; null where it has none."),
  component: z.string().nullable().describe("The fault's target; null where it has none."),
  difficulty: difficultySchema.describe("The scenario's difficulty."),
});
export type Rejection = z.infer<typeof rejectionSchema>;
