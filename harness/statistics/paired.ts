import { tQuantile, twoSidedP } from './distributions.js';
import { type Estimate, NO_ESTIMATE } from './interval.js';
import { type Sample, sampleMean, spreadOf } from './sample.js';

/** The chance of finding a gap that we call detectable. */
const POWER = 0.8;
/** No value between −1 and 1 varies more. */
const LARGEST_DIFFERENCE_VARIANCE = 1;

export interface PairedTest {
  difference: Estimate;
  /** Two-sided, against no difference. */
  p_value: number | null;
  /** The true gap that a comparison like this one would find 80% of the time. */
  detectable_gap: number | null;
}

/** The 2/F² keeps two agents that happened to agree on every case from looking certainly equal. */
export function pairedError(variance: number, families: number): number {
  return Math.sqrt(variance + 2 / families ** 2);
}

export function detectableGap(error: number, degrees: number, confidence: number): number {
  return (tQuantile((1 + confidence) / 2, degrees) + tQuantile(POWER, degrees)) * error;
}

/** `differences` holds, for each case, one agent's score minus the other's. */
export function pairedTest(differences: Sample, confidence: number): PairedTest {
  const { variance, families, degrees } = spreadOf(differences, LARGEST_DIFFERENCE_VARIANCE);
  const estimate = differences.length > 0 ? sampleMean(differences) : null;
  if (estimate === null || degrees === 0)
    return { difference: { ...NO_ESTIMATE, estimate }, p_value: null, detectable_gap: null };
  const error = pairedError(variance, families);
  const half = tQuantile((1 + confidence) / 2, degrees) * error;
  return {
    difference: { estimate, low: Math.max(-1, estimate - half), high: Math.min(1, estimate + half) },
    p_value: twoSidedP(estimate / error, degrees),
    detectable_gap: Math.min(1, detectableGap(error, degrees, confidence)),
  };
}

/** Holm's correction: the p-values, in their order, adjusted for how many there are. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let highest = 0;
  [...pValues.entries()]
    .sort(([, a], [, b]) => a - b)
    .forEach(([index, p], place) => {
      highest = Math.max(highest, Math.min(1, (pValues.length - place) * p));
      adjusted[index] = highest;
    });
  return adjusted;
}
