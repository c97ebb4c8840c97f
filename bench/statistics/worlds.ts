import { sum } from '../../contract/averages.js';
import type { Observation } from '../../harness/statistics/sample.js';

export const CATEGORIES = 9;

/** How cases and attempts hang together. A correlation is that between two outcomes that share a family, or a case. */
export const STRUCTURES = {
  'one case a family': { sizes: [1], familyCorrelation: 0, repeats: 1, caseCorrelation: 1 },
  '2 cases, correlated 0.8': { sizes: [2], familyCorrelation: 0.8, repeats: 1, caseCorrelation: 1 },
  '1 to 4 cases, correlated 0.3': { sizes: [1, 2, 3, 4], familyCorrelation: 0.3, repeats: 1, caseCorrelation: 1 },
  '3 repeats, correlated 0.2': { sizes: [1], familyCorrelation: 0, repeats: 3, caseCorrelation: 0.2 },
  '2 cases and 3 repeats, correlated 0.5 and 0.8': {
    sizes: [2],
    familyCorrelation: 0.5,
    repeats: 3,
    caseCorrelation: 0.8,
  },
};

const WEIGHTINGS = {
  equal: { categories: [1, 1, 1, 1, 1, 1, 1, 1, 1], oversampled: false },
  'unequal categories': { categories: [1, 3, 1, 2, 5, 1, 2, 1, 3], oversampled: false },
  'unequal categories and selection': { categories: [1, 3, 1, 2, 5, 1, 2, 1, 3], oversampled: true },
};

/** A population of incidents whose true accuracy is known, and a way of sampling it. */
export interface World {
  accuracy: number;
  families: number;
  structure: keyof typeof STRUCTURES;
  weighting: keyof typeof WEIGHTINGS;
  /** 0 makes the categories equally hard; 0.6 spreads them over 60% of the way to the nearer of 0 and 1. */
  spread: number;
}

type Random = () => number;
const NAMES = Array.from({ length: 10_000 }, (_, i) => String(i).padStart(4, '0'));

export function categoryWeights(world: World): Record<string, number> {
  return Object.fromEntries(WEIGHTINGS[world.weighting].categories.map((weight, i) => [NAMES[i], weight]));
}

/**
 * Draws a testbed. Each attempt has a luck, uniform on [0, 1), that it may share with its case and family, and
 * `outcome` turns that luck and the family's chance of a right answer into a score.
 */
export function drawCases(
  world: World,
  random: Random,
  outcome: (luck: number, chance: number) => number,
): Observation[] {
  const { sizes, familyCorrelation, repeats, caseCorrelation } = STRUCTURES[world.structure];
  const { categories, oversampled } = WEIGHTINGS[world.weighting];
  const room = (p: number) => Math.min(p, 1 - p);
  const inherit = (luck: number, correlation: number) => (random() ** 2 < correlation ? luck : random());
  const centre = sum(categories.map((weight, i) => weight * i)) / sum(categories);
  const cases: Observation[] = [];
  for (let c = 0; c < CATEGORIES; c++) {
    const categoryChance = world.accuracy + (world.spread * room(world.accuracy) * (c - centre)) / 4;
    for (let f = 0; f < world.families; f++) {
      // Hard families are a fifth of the population and half of the draws, so ignoring the weights is biased.
      const [weight, shift] = !oversampled ? [1, 0] : random() < 0.5 ? [0.4, -0.4] : [1.6, 0.1];
      const chance = categoryChance + shift * room(categoryChance);
      const familyLuck = random();
      for (let size = sizes[Math.floor(random() * sizes.length)] ?? 1; size > 0; size--) {
        const caseLuck = inherit(familyLuck, familyCorrelation);
        let total = 0;
        for (let repeat = 0; repeat < repeats; repeat++) total += outcome(inherit(caseLuck, caseCorrelation), chance);
        cases.push({
          category: NAMES[c] ?? '',
          family: NAMES[f] ?? '',
          weight,
          value: total / repeats,
          attempts: repeats,
        });
      }
    }
  }
  return cases;
}

export function everyWorld(accuracies: number[], familyCounts: number[], spreads: number[]): World[] {
  const structures = Object.keys(STRUCTURES) as World['structure'][];
  const weightings = Object.keys(WEIGHTINGS) as World['weighting'][];
  return accuracies.flatMap((accuracy) =>
    familyCounts.flatMap((families) =>
      structures.flatMap((structure) =>
        weightings.flatMap((weighting) =>
          spreads.map((spread) => ({ accuracy, families, structure, weighting, spread })),
        ),
      ),
    ),
  );
}
