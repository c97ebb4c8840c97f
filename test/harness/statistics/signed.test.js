import { expect, test } from 'vitest';
import { falseHarmDifferences, harmCoverage } from '../../../bench/statistics/trials.js';

const TRIALS = { count: 500, seed: 'signed' };
const world = (accuracy) => ({
  accuracy,
  families: 5,
  structure: 'one case a family',
  weighting: 'equal',
  spread: 0.6,
});

test.each([
  [0.05, 0.9],
  [0.5, 0.2],
  [0.5, 0.9],
  [0.95, 0.9],
])(
  'the interval covers the harm avoided by an agent that is right in %f, and reckless in %f of the rest',
  (right, reckless) => {
    expect(harmCoverage(world(right), reckless, TRIALS)).toBeGreaterThanOrEqual(0.93);
  },
);

test('two equally good responders are seldom told apart', () => {
  expect(falseHarmDifferences(world(0.5), 0.2, TRIALS)).toBeLessThanOrEqual(0.07);
});
