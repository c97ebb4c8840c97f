import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { formatVersion } from './format.js';
import { readJson } from './json-files.js';

const criterionSchema = z.enum(['mechanism', 'grounded', 'impact', 'decisive']);
export type Criterion = z.infer<typeof criterionSchema>;
export const CRITERIA = criterionSchema.options;

export function byCriterion<T>(make: (criterion: Criterion) => T): Record<Criterion, T> {
  return Object.fromEntries(CRITERIA.map((criterion) => [criterion, make(criterion)])) as Record<Criterion, T>;
}

export const gradesSchema = z.record(criterionSchema, z.object({ reason: z.string().min(1), met: z.boolean() }));
export type Grades = z.infer<typeof gradesSchema>;

/** All that makes one judge another. A calibration holds only for the judge that earned it. */
const judgeSchema = z.object({
  model: z.string(),
  provider: z.string(),
  base_url: z.string(),
  temperature: z.number().nullable().describe('As it was sent.'),
  temperature_asked: z.number().optional().describe('Present where the model would not take it.'),
  reasoning_effort: z.string().optional(),
  rubric_sha256: z.string(),
});
export type Judge = z.infer<typeof judgeSchema>;

export const calibrationSchema = z.object({
  format_version: formatVersion,
  judge: judgeSchema,
  source: z.string().describe('Where the expected grades came from.'),
  examples: z.number().int(),
  unscored: z.number().int().describe('Examples with no valid reply. They count as disagreements.'),
  criteria: z.record(
    criterionSchema,
    z.object({
      examples: z.number().int().describe('The examples that grade this criterion.'),
      agreement: z.number().nullable(),
      kappa: z.number().nullable().describe("Cohen's κ; null where chance alone would agree every time."),
    }),
  ),
  disagreements: z.array(
    z.object({ example: z.string(), criterion: criterionSchema, expected: z.boolean(), reason: z.string() }),
  ),
  calibrated: z.boolean().describe('Whether agreement is at least 75% on every criterion.'),
});
export type JudgeCalibration = z.infer<typeof calibrationSchema>;

/** `RUN/judge/<case_id>.<repeat>.json`. */
const judgementSchema = z.object({
  format_version: formatVersion,
  answer_sha256: z.string().describe('Of the answer that was graded.'),
  grades: gradesSchema.nullable().describe('Null if no reply was valid.'),
  replies: z.array(z.string()).describe("The judge's raw replies."),
});
export type Judgement = z.infer<typeof judgementSchema>;

export function judgePath(runDir: string, file = 'calibration.json'): string {
  return join(runDir, 'judge', file);
}

/** Names a run's judge, and says how far to trust it. Undefined if the run was never judged. */
export function readRunCalibration(runDir: string): JudgeCalibration | undefined {
  return existsSync(judgePath(runDir)) ? readJson(judgePath(runDir), calibrationSchema) : undefined;
}

export function readJudgement(runDir: string, caseId: string, repeat: number): Judgement | undefined {
  const path = judgePath(runDir, `${caseId}.${repeat}.json`);
  return existsSync(path) ? readJson(path, judgementSchema) : undefined;
}
