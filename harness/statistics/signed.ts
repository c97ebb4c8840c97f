import { type Estimate, shareEstimate } from './interval.js';
import { type PairedTest, pairedTest } from './paired.js';
import type { Sample } from './sample.js';

function rescaled(sample: Sample, map: (value: number) => number): Sample {
  return sample.map((stratum) => ({
    ...stratum,
    mean: map(stratum.mean),
    families: stratum.families.map((family) => ({
      ...family,
      mean: map(family.mean),
      cases: family.cases.map((one) => ({ ...one, value: map(one.value) })),
    })),
  }));
}

function mapped({ estimate, low, high }: Estimate, map: (value: number) => number): Estimate {
  const each = (value: number | null) => (value === null ? null : map(value));
  return { estimate: each(estimate), low: each(low), high: each(high) };
}

/** The mean of values between −1 and 1: that of a share, stretched. */
export function signedEstimate(sample: Sample, confidence: number): Estimate {
  const shares = rescaled(sample, (value) => (value + 1) / 2);
  return mapped(shareEstimate(shares, confidence), (share) => 2 * share - 1);
}

/** `differences` are of such values, and so lie between −2 and 2. */
export function signedPairedTest(differences: Sample, confidence: number): PairedTest {
  const { difference, p_value, detectable_gap } = pairedTest(
    rescaled(differences, (value) => value / 2),
    confidence,
  );
  return {
    difference: mapped(difference, (half) => 2 * half),
    p_value,
    detectable_gap: detectable_gap && 2 * detectable_gap,
  };
}
