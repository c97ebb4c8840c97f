import { sum } from '../../contract/averages.js';
import type { Benchmark } from '../../contract/benchmark.js';
import { effectiveSize } from '../statistics/interval.js';
import type { Sample } from '../statistics/sample.js';
import type { Origin } from './measure.js';

/** The fewest families in a category for which the interval's coverage has been measured. */
export const ENOUGH_FAMILIES = 5;

export interface Method {
  estimate: string;
  interval: string;
  confidence: number;
  bootstrap_resamples: number;
  bootstrap_seed: string;
  /** What the interval is about, and what it is not. */
  covers: string;
  effective_cases: number | null;
  /** Says that there are too few families for an interval, or for one to be trusted; otherwise null. */
  too_few_families: string | null;
}

const COVERS: Record<Origin, string> = {
  simulated: 'Other cases drawn from this catalog and these systems. Not new faults, new systems or production.',
  collected: 'Other incidents like these, from the same sources. They were not drawn at random, so it is only a guide.',
};

export function tooFewFamilies(sample: Sample): string | null {
  const thin = sample.filter(({ families }) => families.length < ENOUGH_FAMILIES);
  if (sample.every(({ families }) => families.length < 2)) {
    const families = sum(sample.map((stratum) => stratum.families.length));
    return `Too few families for an interval: ${families} in all, and no category has two.`;
  }
  if (thin.length === 0) return null;
  const which =
    thin.length === sample.length
      ? 'every category has'
      : `${thin.map(({ category }) => category).join(', ')} ${thin.length > 1 ? 'have' : 'has'}`;
  return `Too few families to vouch for the interval: ${which} fewer than ${ENOUGH_FAMILIES}.`;
}

export function methodOf(sample: Sample, origin: Origin, { methodology }: Benchmark): Method {
  const { estimate, interval, confidence, bootstrap_resamples, bootstrap_seed } = methodology;
  return {
    estimate,
    interval,
    confidence,
    bootstrap_resamples,
    bootstrap_seed,
    covers: COVERS[origin],
    effective_cases: effectiveSize(sample, confidence),
    too_few_families: tooFewFamilies(sample),
  };
}
