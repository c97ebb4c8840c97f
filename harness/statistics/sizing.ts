import { sum } from '../../contract/averages.js';
import { normalQuantile, tQuantile } from './distributions.js';
import { effectiveSize, wilson } from './interval.js';
import { detectableGap, pairedError } from './paired.js';
import { type Sample, sampleMean, spreadOf } from './sample.js';

/** How often a gate should pass an agent that has not changed. */
const PASS_RATE = 0.9;

/** A testbed that might be built: like the pilot, but for its size and its repeats. */
export interface Size {
  familiesPerCategory: number;
  repeats: number;
}

/** What a pilot shows: its values, and for the same cases the variance of one attempt (0 where it cannot be seen). */
export interface Pilot {
  values: Sample;
  noise: Sample;
  repeats: number;
}

/** Gives the figure that a target limits, at any size. It falls as the size grows. */
export type Projection = (size: Size) => number;

function scaled({ values, noise, repeats }: Pilot, loneVariance: number) {
  const spread = spreadOf(values, loneVariance);
  const families = sum(values.map((stratum) => stratum.families.length));
  const perAttempt = sum(
    noise.flatMap((stratum) =>
      stratum.families.flatMap(({ share, cases }) => {
        const weight = sum(cases.map((one) => one.weight));
        return cases.map((one) => ((stratum.share * share * one.weight) / weight) ** 2 * one.value);
      }),
    ),
  );
  const lasting = Math.max(0, spread.variance - perAttempt / repeats);
  return (size: Size) => {
    const growth = (size.familiesPerCategory * values.length) / families;
    return {
      growth,
      variance: (lasting + perAttempt / size.repeats) / growth,
      noise: perAttempt / size.repeats / growth,
      families: spread.families * growth,
      degrees: Math.max(
        1,
        (spread.degrees / (families - values.length)) * values.length * (size.familiesPerCategory - 1),
      ),
    };
  };
}

/** The full width of the primary interval. */
export function widthProjection(pilot: Pilot, confidence: number): Projection {
  const at = scaled(pilot, 0.25);
  const doubt = (degrees: number) =>
    (normalQuantile((1 + confidence) / 2) / tQuantile((1 + confidence) / 2, degrees)) ** 2;
  const trials = (effectiveSize(pilot.values, confidence) ?? 1) / doubt(spreadOf(pilot.values, 0.25).degrees);
  // A small pilot that scores near 0 or 1 would promise too narrow an interval, so it is drawn towards a half.
  const accuracy = (sampleMean(pilot.values) * trials + 2) / (trials + 4);
  return (size) => {
    const [asPiloted, planned] = [at({ ...size, repeats: pilot.repeats }), at(size)];
    const gain = planned.variance > 0 ? asPiloted.variance / planned.variance : 1;
    const { low, high } = wilson(accuracy, trials * planned.growth * gain * doubt(planned.degrees), confidence);
    return high - low;
  };
}

/** The smallest gap that a paired comparison detects. The pilot's values are two agents' differences. */
export function gapProjection(pilot: Pilot, confidence: number): Projection {
  const at = scaled(pilot, 1);
  return (size) => {
    const { variance, families, degrees } = at(size);
    return detectableGap(pairedError(variance, families), degrees, confidence);
  };
}

/** The same from one agent's pilot, against a rival that is like it but errs on unrelated cases. */
export function rivalGapProjection(pilot: Pilot, confidence: number): Projection {
  const at = scaled(pilot, 0.25);
  return (size) => {
    const { variance, families, degrees } = at(size);
    return detectableGap(pairedError(2 * variance, families), degrees, confidence);
  };
}

/** The smallest margin under which a second run of the same agent passes nine times in ten. Only its noise counts. */
export function marginProjection(pilot: Pilot, confidence: number): Projection {
  const at = scaled(pilot, 0.25);
  return (size) => {
    const { noise, families, degrees } = at(size);
    return (
      tQuantile((1 + confidence) / 2, degrees) * pairedError(2 * noise, families) +
      tQuantile(PASS_RATE, degrees) * Math.sqrt(2 * noise)
    );
  };
}

/** The fewest families a category, from `least` to `most`, that bring a projection down to `target`; null if none do. */
export function fewestFamilies(
  projection: Projection,
  repeats: number,
  target: number,
  least: number,
  most: number,
): number | null {
  const enough = (familiesPerCategory: number) => projection({ familiesPerCategory, repeats }) <= target;
  if (!enough(most)) return null;
  let [low, high] = [least, most];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (enough(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
