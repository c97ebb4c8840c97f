import seedrandom from 'seedrandom';
import { quantile } from '../../contract/averages.js';
import type { Benchmark } from '../../contract/benchmark.js';
import { type Estimate, NO_ESTIMATE } from './interval.js';
import { type Sample, sampleMean } from './sample.js';

export type BootstrapSettings = Pick<Benchmark['methodology'], 'confidence' | 'bootstrap_resamples' | 'bootstrap_seed'>;

/**
 * The mean of each resample of families within categories. Drawing f − 1 of a category's f families makes their
 * variance unbiased. Samples of the same cases get the same draws, so their resamples can be paired.
 */
export function resampledMeans(sample: Sample, settings: BootstrapSettings): Float64Array {
  const random = seedrandom.alea(settings.bootstrap_seed);
  return Float64Array.from({ length: settings.bootstrap_resamples }, () => {
    let total = 0;
    for (const { share, families } of sample) {
      let weighted = 0;
      let weight = 0;
      for (let draw = Math.max(1, families.length - 1); draw > 0; draw--) {
        const family = families[Math.floor(random() * families.length)];
        if (!family) continue;
        weighted += family.share * family.mean;
        weight += family.share;
      }
      total += (share * weighted) / weight;
    }
    return total;
  });
}

/** The percentile interval. It is withheld if most categories have a single family, which no resample can vary. */
export function percentileEstimate(
  sample: Sample,
  estimate: number,
  resamples: Float64Array,
  confidence: number,
): Estimate {
  const lone = sample.filter(({ families }) => families.length < 2).length;
  const low = quantile(resamples, (1 - confidence) / 2);
  const high = quantile(resamples, (1 + confidence) / 2);
  if (2 * lone > sample.length || !Number.isFinite(low + high)) return { ...NO_ESTIMATE, estimate };
  return { estimate, low: Math.min(low, estimate), high: Math.max(high, estimate) };
}

export function bootstrapEstimate(sample: Sample, settings: BootstrapSettings): Estimate {
  if (sample.length === 0) return NO_ESTIMATE;
  return percentileEstimate(sample, sampleMean(sample), resampledMeans(sample, settings), settings.confidence);
}
