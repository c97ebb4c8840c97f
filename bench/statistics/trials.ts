import seedrandom from 'seedrandom';
import { METHODOLOGY } from '../../contract/benchmark.js';
import { marginVerdict } from '../../harness/comparison/verdict.js';
import { shareEstimate } from '../../harness/statistics/interval.js';
import { pairedTest } from '../../harness/statistics/paired.js';
import { type Sample, stratify } from '../../harness/statistics/sample.js';
import { signedEstimate, signedPairedTest } from '../../harness/statistics/signed.js';
import { CATEGORIES, categoryWeights, drawCases, type World } from './worlds.js';

const { confidence } = METHODOLOGY;

export interface Trials {
  count: number;
  seed: string;
}

function rate(
  world: World,
  { count, seed }: Trials,
  outcome: Parameters<typeof drawCases>[2],
  holds: (sample: Sample) => boolean,
): number {
  const random = seedrandom.alea(`${seed} ${JSON.stringify(world)}`);
  const weights = categoryWeights(world);
  let hits = 0;
  for (let trial = 0; trial < count; trial++)
    hits += Number(holds(stratify(drawCases(world, random, outcome), weights)));
  return hits / count;
}

/** How often the primary interval holds the true accuracy. */
export function coverage(world: World, trials: Trials): number {
  return rate(
    world,
    trials,
    (luck, chance) => Number(luck < chance),
    (sample) => {
      const { low, high } = shareEstimate(sample, confidence);
      return low !== null && high !== null && low <= world.accuracy && world.accuracy <= high;
    },
  );
}

/**
 * B minus A on one attempt. B wins a share `churn` of the attempts and loses as many, and loses `drop` more.
 * Both scale with the family's chance, which averages to the world's accuracy, so the true difference is −drop.
 */
function change(world: World, churn: number, drop: number) {
  return (luck: number, chance: number) => {
    const scale = chance / world.accuracy;
    return Number(luck >= 1 - churn * scale) - Number(luck < (churn + drop) * scale);
  };
}

/** How often a comparison finds a difference between two equally good agents. */
export function falseDifferences(world: World, churn: number, trials: Trials): number {
  return rate(
    world,
    trials,
    change(world, churn, 0),
    (sample) => (pairedTest(sample, confidence).p_value ?? 1) < 1 - confidence,
  );
}

/** How often the gate passes an agent that is worse by `drop`. */
export function passes(
  world: World,
  { churn, drop, margin }: { churn: number; drop: number; margin: number },
  trials: Trials,
): number {
  return rate(
    world,
    trials,
    change(world, churn, drop),
    (sample) => marginVerdict(pairedTest(sample, confidence).difference, margin) === 'PASS',
  );
}

/**
 * The gate's hardest case, worked out from the binomial distribution: B never wins, and loses each case with a chance
 * equal to the margin. With so few losses the variance is at its least certain. The losses are spread over the categories.
 */
export function exactPasses(families: number, margin: number): number {
  const total = families * CATEGORIES;
  let chance = (1 - margin) ** total;
  let passed = 0;
  for (let losses = 0; losses <= margin * total; losses++) {
    const cases = Array.from({ length: total }, (_, i) => ({
      category: `${i % CATEGORIES}`,
      family: `${i}`,
      weight: 1,
      value: i < losses ? -1 : 0,
      attempts: 1,
    }));
    if (marginVerdict(pairedTest(stratify(cases, {}), confidence).difference, margin) === 'PASS') passed += chance;
    chance *= ((total - losses) / (losses + 1)) * (margin / (1 - margin));
  }
  return passed;
}

/**
 * The harm avoided in one attempt. An agent that finds the remedy avoids 60% to 100%. One that does not avoids nothing
 * or, in a share `reckless` of such attempts, does the most harm that can count.
 */
const harmOf = (reckless: number) => (luck: number, chance: number) =>
  luck < chance ? 0.6 + (0.4 * luck) / chance : -Number(1 - luck < reckless * (1 - chance));

/** How often the interval of the harm avoided holds its true mean. */
export function harmCoverage(world: World, reckless: number, trials: Trials): number {
  const truth = 0.8 * world.accuracy - reckless * (1 - world.accuracy);
  return rate(world, trials, harmOf(reckless), (sample) => {
    const { low, high } = signedEstimate(sample, confidence);
    return low !== null && high !== null && low <= truth && truth <= high;
  });
}

/** How often a comparison finds a difference between agents that, as often one as the other, swing from −1 to 0.8. */
export function falseHarmDifferences(world: World, churn: number, trials: Trials): number {
  const swing = change(world, churn, 0);
  return rate(
    world,
    trials,
    (luck, chance) => 1.8 * swing(luck, chance),
    (sample) => (signedPairedTest(sample, confidence).p_value ?? 1) < 1 - confidence,
  );
}
