import { mean } from '../../contract/averages.js';
import { digestOf } from '../../contract/digest.js';
import {
  byCriterion,
  CRITERIA,
  type Criterion,
  type Grades,
  type Judgement,
  readJudgement,
  readRunCalibration,
} from '../../contract/judgement.js';
import type { Result } from '../../contract/run.js';
import type { MarkedAttempt, MarkedCase, MarkedRun } from '../scoring/marks.js';
import { hasFault, perAttempt, shareOf } from '../scoring/measure.js';
import type { Estimate } from '../statistics/interval.js';

export interface JudgeScore {
  model: string;
  /** False until this judge has agreed with graded examples at least 75% of the time on every criterion. */
  calibrated: boolean;
  calibrated_on: string;
  /** Explanations that the judge graded. */
  judged: number;
  /** Explanations of right answers that have no valid grade. They are left out, never guessed. */
  unscored: number;
  /** The share of the criteria met, on fault cases. A wrong cause or a missing explanation scores 0. */
  overall: Estimate;
  /** Each criterion, among the graded explanations. */
  criteria: Record<Criterion, Estimate>;
}

/** The right cause is the gate: no other explanation is shown to the judge. */
export function deservesJudging({ right, result }: MarkedAttempt): boolean {
  return right && Boolean(result.explanation?.trim());
}

export function answerDigest({ cause_id, explanation, citations }: Result): string {
  return digestOf({ cause_id, explanation, citations });
}

/** The stored judgement of an attempt, unless it was of another answer. */
export function judgementOf(runDir: string, result: Result): Judgement | undefined {
  const stored = readJudgement(runDir, result.case_id, result.repeat);
  return stored?.answer_sha256 === answerDigest(result) ? stored : undefined;
}

/** Null if the run was never judged. */
export function judgeScore({ run, testbed }: MarkedRun, cases: readonly MarkedCase[]): JudgeScore | null {
  const calibration = readRunCalibration(run.dir);
  if (!calibration) return null;
  const faulty = cases.filter(hasFault);
  const due = faulty.flatMap(({ attempts }) => attempts.filter(deservesJudging));
  const graded = new Map(due.map((attempt) => [attempt, judgementOf(run.dir, attempt.result)?.grades]));
  const judged = [...graded.values()].filter(Boolean).length;
  const share = (scoreOf: (grades: Grades) => number | boolean, gated: 0 | null) => {
    const measure = perAttempt((attempt) => {
      const grades = graded.get(attempt);
      return grades ? scoreOf(grades) : graded.has(attempt) ? null : gated;
    });
    return shareOf(faulty, measure, testbed.benchmark);
  };
  return {
    model: calibration.judge.model,
    calibrated: calibration.calibrated,
    calibrated_on: calibration.source,
    judged,
    unscored: due.length - judged,
    // With no grade at all, only the gate's zeros would be left.
    overall: share(
      (grades) => mean(CRITERIA.map((criterion) => Number(grades[criterion].met))),
      judged > 0 || due.length === 0 ? 0 : null,
    ),
    criteria: byCriterion((criterion) => share((grades) => grades[criterion].met, null)),
  };
}
