import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../contract/errors.js';
import { readJson, writeJson } from '../contract/json-files.js';
import { calibrationSchema, type JudgeCalibration } from '../contract/judgement.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { CALIBRATE_JUDGE, JUDGE } from '../contract/options/scoring.js';
import type { Supervision } from '../contract/progress.js';
import { PublicTestbed } from '../contract/testbed.js';
import { calibrate } from '../harness/judge/calibrate.js';
import { FIXTURES, FIXTURES_SOURCE } from '../harness/judge/fixtures.js';
import { judgeOf } from '../harness/judge/grade.js';
import { readGradedFile } from '../harness/judge/graded-file.js';
import { judgeRun } from '../harness/judge/judge-run.js';
import { type JudgeScore, judgeScore } from '../harness/judge/judge-score.js';
import { casesOfOrigin } from '../harness/scoring/measure.js';
import { openMarkedRun } from './marked-runs.js';

export interface JudgeOptions extends OptionsOf<typeof JUDGE>, Supervision {}

/** Has a model grade a run's explanations, and keeps the grades in the run's folder. It resumes where it stopped. */
export async function judge(options: JudgeOptions): Promise<JudgeScore> {
  const marked = await openMarkedRun(options.run, options);
  const { cases } = casesOfOrigin(marked, options.origin);
  await judgeRun(marked, cases, options, options.calibration);
  return judgeScore(marked, cases) as JudgeScore;
}

export interface CalibrateJudgeOptions extends OptionsOf<typeof CALIBRATE_JUDGE>, Supervision {}

/** Measures how often a judge agrees with expected grades. */
export async function calibrateJudge(options: CalibrateJudgeOptions): Promise<JudgeCalibration> {
  const { graded, testbed, out } = options;
  if (out !== undefined) refuseUnfitOut(out);
  const examples =
    graded === undefined
      ? FIXTURES
      : readGradedFile(graded, testbed === undefined ? undefined : new PublicTestbed(testbed));
  const calibration = await calibrate(examples, graded ?? FIXTURES_SOURCE, options, await judgeOf(options));
  if (out !== undefined) writeJson(out, calibration);
  return calibration;
}

function refuseUnfitOut(out: string): void {
  if (!existsSync(dirname(resolve(out)))) throw new InputError(`--out: the folder ${dirname(out)} does not exist.`);
  try {
    if (existsSync(out)) readJson(out, calibrationSchema);
  } catch {
    throw new InputError(`${out} holds something that is not a calibration. Choose another --out.`);
  }
}
