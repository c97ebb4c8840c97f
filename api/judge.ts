import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../contract/errors.js';
import { readJson, writeJson } from '../contract/json-files.js';
import { calibrationSchema, type JudgeCalibration } from '../contract/judgement.js';
import { PublicTestbed } from '../contract/testbed.js';
import { calibrate } from '../harness/judge/calibrate.js';
import { FIXTURES, FIXTURES_SOURCE } from '../harness/judge/fixtures.js';
import type { JudgeChoice } from '../harness/judge/grade.js';
import { readGradedFile } from '../harness/judge/graded-file.js';
import { judgeRun } from '../harness/judge/judge-run.js';
import { type JudgeScore, judgeScore } from '../harness/judge/judge-score.js';
import { casesOfOrigin } from '../harness/scoring/measure.js';
import { openMarkedRun } from './marked-runs.js';
import type { ScoreOptions } from './score.js';

export interface JudgeOptions extends JudgeChoice, Pick<ScoreOptions, 'run' | 'testbed' | 'origin'> {
  /** A file that `calibrateJudge` wrote. Without one, the judge is first tried on the built-in fixtures. */
  calibration?: string | undefined;
}

/** Has a model grade a run's explanations, and keeps the grades in the run's folder. It resumes where it stopped. */
export async function judge(options: JudgeOptions): Promise<JudgeScore> {
  const marked = await openMarkedRun(options.run, options);
  const { cases } = casesOfOrigin(marked, options.origin);
  await judgeRun(marked, cases, options, options.calibration);
  return judgeScore(marked, cases) as JudgeScore;
}

export interface CalibrateJudgeOptions extends JudgeChoice {
  /** Your own graded explanations, as CSV or JSON Lines. The default is the built-in fixtures. */
  graded?: string | undefined;
  /** The testbed whose cases the graded file names. */
  testbed?: string | undefined;
  /** Where to save the result. */
  out?: string | undefined;
}

/** Measures how often a judge agrees with expected grades. */
export async function calibrateJudge(options: CalibrateJudgeOptions): Promise<JudgeCalibration> {
  const { graded, testbed, out } = options;
  if (out !== undefined) refuseUnfitOut(out);
  const examples =
    graded === undefined
      ? FIXTURES
      : readGradedFile(graded, testbed === undefined ? undefined : new PublicTestbed(testbed));
  const calibration = await calibrate(examples, graded ?? FIXTURES_SOURCE, options);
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
