import { sum } from '../../contract/averages.js';
import type { Benchmark } from '../../contract/benchmark.js';
import { percent } from '../../contract/percent.js';
import { type Status, statusSchema } from '../../contract/run.js';
import { sampleMean } from '../statistics/sample.js';
import type { MarkedCase } from './marks.js';
import { sampleOf } from './measure.js';

export interface Gaps {
  /** Attempts lost to infrastructure. They are left out of the estimate. */
  count: number;
  /** Attempts that the run has not made yet. */
  pending: number;
  /** Both, as a share of the planned attempts. */
  share: number;
  tolerance: number;
  accuracy_if_all_wrong: number | null;
  accuracy_if_all_right: number | null;
}

/** A case's score if each of its missing attempts had scored `fill`. */
function filled({ attempts, gaps, pending }: MarkedCase, fill: 0 | 1): number {
  return (attempts.filter(({ right }) => right).length + fill * (gaps + pending)) / (attempts.length + gaps + pending);
}

export function gapsOf(cases: readonly MarkedCase[], benchmark: Benchmark): Gaps {
  const count = sum(cases.map(({ gaps }) => gaps));
  const pending = sum(cases.map((marked) => marked.pending));
  const planned = count + pending + sum(cases.map(({ attempts }) => attempts.length));
  const bound = (fill: 0 | 1) =>
    planned ? sampleMean(sampleOf(cases, (marked) => filled(marked, fill), benchmark)) : null;
  return {
    count,
    pending,
    share: planned && (count + pending) / planned,
    tolerance: benchmark.limits.gap_tolerance,
    accuracy_if_all_wrong: bound(0),
    accuracy_if_all_right: bound(1),
  };
}

/** Why a run is incomplete, or null if it is not. */
export function incompleteness({ count, pending, share, tolerance, accuracy_if_all_wrong }: Gaps): string | null {
  if (accuracy_if_all_wrong === null) return 'no case has a resolved label';
  if (pending > 0) return `it is unfinished, with ${pending} attempt${pending > 1 ? 's' : ''} still to make`;
  if (share <= tolerance) return null;
  const brief = (part: number) => percent(part).replace('.0%', '%');
  return `infrastructure lost ${count} of its attempts (${brief(share)}), over the tolerance of ${brief(tolerance)}`;
}

export function countStatuses(cases: readonly MarkedCase[]): Record<Status, number> {
  const counts = Object.fromEntries(statusSchema.options.map((status) => [status, 0])) as Record<Status, number>;
  for (const { attempts, gaps } of cases) {
    counts.infrastructure += gaps;
    for (const { result } of attempts) counts[result.status]++;
  }
  return counts;
}
