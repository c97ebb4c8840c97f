import { sum } from '../../contract/averages.js';
import { normalQuantile, tQuantile } from './distributions.js';
import { caseShares, type Sample, sampleMean, spreadOf } from './sample.js';

/** A figure and its interval. `estimate` is null with nothing to measure, and the bounds with too few families. */
export interface Estimate {
  estimate: number | null;
  low: number | null;
  high: number | null;
}

export const NO_ESTIMATE: Estimate = { estimate: null, low: null, high: null };

/** Below this, a variance is rounding error. */
const NEGLIGIBLE = 1e-20;
/** No value between 0 and 1 varies more. */
const LARGEST_SHARE_VARIANCE = 0.25;
const UNSEEN_FAMILIES = 1.5;

export function wilson(share: number, size: number, confidence: number): { low: number; high: number } {
  const z2 = normalQuantile((1 + confidence) / 2) ** 2;
  const centre = (share + z2 / (2 * size)) / (1 + z2 / size);
  const half = Math.sqrt(z2 * ((share * (1 - share)) / size + z2 / (4 * size ** 2))) / (1 + z2 / size);
  return {
    low: share === 0 ? 0 : Math.max(0, centre - half),
    high: share === 1 ? 1 : Math.min(1, centre + half),
  };
}

/** The number of independent right-or-wrong trials that the sample is worth; null with too few families to tell. */
export function effectiveSize(sample: Sample, confidence: number): number | null {
  const { variance, families, degrees } = spreadOf(sample, LARGEST_SHARE_VARIANCE);
  if (degrees === 0) return null;
  const tail = (1 + confidence) / 2;
  const doubt = (normalQuantile(tail) / tQuantile(tail, degrees)) ** 2;
  const p = sampleMean(sample);
  const trialVariance = p * (1 - p);
  if (variance < NEGLIGIBLE || trialVariance === 0) return families * doubt;
  const { cases, attempts, evenness, betweenCases } = sizesOf(sample, p);
  // Repeats count only as far as they disagree, so repeating a deterministic agent narrows nothing.
  const largest = Math.min(attempts, (cases * trialVariance) / betweenCases);
  // Near 0 or 1, a few stray attempts or light cases make the variance look small, although a heavy family that always
  // goes the other way may just not have been drawn. So the more that repeats disagree and weights differ, the more of
  // such a family is assumed. With one attempt a case and equal weights, none is.
  const unseen = (UNSEEN_FAMILIES * Math.max(0, 1 - (evenness * betweenCases) / trialVariance)) / families;
  return Math.min(largest, ((trialVariance + unseen) / (variance + unseen / families)) * doubt);
}

/** Kish's effective counts, which are the plain counts where weights are equal, and the variance of the cases' values. */
function sizesOf(sample: Sample, p: number) {
  const shares = caseShares(sample);
  const cases = 1 / sum(shares.map(({ share }) => share ** 2));
  return {
    cases,
    evenness: cases / shares.length,
    attempts: 1 / sum(shares.map(({ share, observation }) => share ** 2 / observation.attempts)),
    betweenCases: sum(shares.map(({ share, observation }) => share * (observation.value - p) ** 2)),
  };
}

/** The mean of values between 0 and 1, with Wilson's interval on the effective sample size. */
export function shareEstimate(sample: Sample, confidence: number): Estimate {
  if (sample.length === 0) return NO_ESTIMATE;
  const estimate = sampleMean(sample);
  const size = effectiveSize(sample, confidence);
  return size === null ? { ...NO_ESTIMATE, estimate } : { estimate, ...wilson(estimate, size, confidence) };
}
