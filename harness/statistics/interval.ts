import { normalQuantile, tQuantile } from './distributions.js';
import { caseShares, type Sample, sampleMean, spreadOf } from './sample.js';
import { sum } from './summaries.js';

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
  if (variance < NEGLIGIBLE || p * (1 - p) === 0) return families * doubt;
  return Math.min(largestSize(sample, p), ((p * (1 - p)) / variance) * doubt);
}

/**
 * What the cases would be worth if they were independent: their number, where each has one attempt and an equal
 * weight. Repeats raise it only as far as they disagree, so repeating a deterministic agent narrows nothing.
 */
function largestSize(sample: Sample, p: number): number {
  const shares = caseShares(sample);
  const cases = 1 / sum(shares.map(({ share }) => share ** 2));
  const attempts = 1 / sum(shares.map(({ share, observation }) => share ** 2 / observation.attempts));
  const betweenCases = sum(shares.map(({ share, observation }) => share * (observation.value - p) ** 2));
  return Math.min(attempts, (cases * p * (1 - p)) / betweenCases);
}

/** The mean of values between 0 and 1, with Wilson's interval on the effective sample size. */
export function shareEstimate(sample: Sample, confidence: number): Estimate {
  if (sample.length === 0) return NO_ESTIMATE;
  const estimate = sampleMean(sample);
  const size = effectiveSize(sample, confidence);
  return size === null ? { ...NO_ESTIMATE, estimate } : { estimate, ...wilson(estimate, size, confidence) };
}
