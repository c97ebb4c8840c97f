import { expect, test } from 'vitest';
import { coverage, exactPasses, falseDifferences, passes } from '../../bench/statistics/trials.js';
import { everyWorld, STRUCTURES } from '../../bench/statistics/worlds.js';
import { mean } from '../../contract/averages.js';

// A small seeded sample of the benchmark. Rates are pooled over settings, since one setting's would be too noisy.
const trials = { count: 200, seed: 'test' };

test.each(Object.keys(STRUCTURES))('the interval covers the truth, without being needlessly wide: %s', (structure) => {
  const covered = (accuracies) =>
    mean(
      everyWorld(accuracies, [5], [0, 0.6])
        .filter((world) => world.structure === structure)
        .map((world) => coverage(world, trials)),
    );
  expect(covered([0.03, 0.97])).toBeGreaterThanOrEqual(0.93);
  const middle = covered([0.5]);
  expect(middle).toBeGreaterThanOrEqual(0.93);
  expect(middle).toBeLessThanOrEqual(0.985);
});

const pairs = everyWorld([0.5], [5], [0.6]);

test('equal agents are found to differ in 5% of comparisons or fewer', () => {
  expect(mean(pairs.map((world) => falseDifferences(world, 0.2, trials)))).toBeLessThanOrEqual(0.05);
});

test('an agent that is worse by the margin passes in about 5% of comparisons or fewer, and an unchanged one passes', () => {
  const world = { accuracy: 0.5, families: 10, structure: 'one case a family', weighting: 'equal', spread: 0 };
  expect(mean(pairs.map((one) => passes(one, { churn: 0.02, drop: 0.05, margin: 0.05 }, trials)))).toBeLessThanOrEqual(
    0.05,
  );
  expect(Math.max(...[7, 10, 14, 17, 30].map((families) => exactPasses(families, 0.05)))).toBeLessThan(0.06);
  expect(passes(world, { churn: 0, drop: 0, margin: 0.05 }, trials)).toBe(1);
});
