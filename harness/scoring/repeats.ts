import type { Benchmark } from '../../contract/benchmark.js';
import type { Estimate } from '../statistics/interval.js';
import { passAllK, passAtK } from '../statistics/pass-at-k.js';
import { sampleMean } from '../statistics/sample.js';
import { variance } from '../statistics/summaries.js';
import type { MarkedCase } from './marks.js';
import { perAttempt, sampleOf, shareOf } from './measure.js';

export interface RepeatMetrics {
  /** pass@k: some attempt of k is right. pass^k: all k are. Cases with fewer than k attempts are left out. */
  pass: { k: number; pass_at_k: Estimate; pass_all_k: Estimate }[];
  /** The accuracy of each repeat alone; null for one with no attempt. */
  accuracy_by_repeat: (number | null)[];
  standard_deviation: number | null;
  /** Cases that were right in some attempts and wrong in others. */
  unstable_cases: number;
}

const rightCount = ({ attempts }: MarkedCase) => attempts.filter(({ right }) => right).length;

/** Null for a run of one repeat, which cannot show any of this. */
export function repeatMetrics(
  cases: readonly MarkedCase[],
  repeats: number,
  benchmark: Benchmark,
): RepeatMetrics | null {
  if (repeats < 2) return null;
  const each = Array.from({ length: repeats }, (_, repeat) => repeat);
  const pass = (estimator: typeof passAtK, k: number) =>
    shareOf(
      cases.filter(({ attempts }) => attempts.length >= k),
      (marked) => estimator(rightCount(marked), marked.attempts.length, k),
      benchmark,
    );
  const byRepeat = each.map((repeat) => {
    const sample = sampleOf(
      cases,
      perAttempt(({ result, right }) => (result.repeat === repeat ? right : null)),
      benchmark,
    );
    return sample.length > 0 ? sampleMean(sample) : null;
  });
  const known = byRepeat.filter((accuracy) => accuracy !== null);
  return {
    pass: each
      .map((repeat) => repeat + 1)
      .filter((k) => k <= 5 || k % 10 === 0 || k === repeats)
      .map((k) => ({ k, pass_at_k: pass(passAtK, k), pass_all_k: pass(passAllK, k) })),
    accuracy_by_repeat: byRepeat,
    standard_deviation: known.length > 1 ? Math.sqrt(variance(known)) : null,
    unstable_cases: cases.filter((marked) => rightCount(marked) > 0 && rightCount(marked) < marked.attempts.length)
      .length,
  };
}
