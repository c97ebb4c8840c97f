import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import seedrandom from 'seedrandom';
import { expect } from 'vitest';
import { METHODOLOGY } from '../../../contract/benchmark.js';
import { agreementOf } from '../../../harness/statistics/agreement.js';
import { bootstrapEstimate } from '../../../harness/statistics/bootstrap.js';
import { shareEstimate } from '../../../harness/statistics/interval.js';
import { holm, pairedTest } from '../../../harness/statistics/paired.js';
import { passAllK, passAtK } from '../../../harness/statistics/pass-at-k.js';
import { sampleMean, spreadOf, stratify } from '../../../harness/statistics/sample.js';
import { needs, PYTHON, testWith } from '../../fixtures/needs.js';

const random = seedrandom('reference');
const times = (length, make) => Array.from({ length }, make);
const SHAPES = [
  [9, 5, 1],
  [9, 30, 2],
  [3, 2, 4],
  [1, 12, 3],
];
const drawn = ([categories, families, cases], draw) =>
  times(categories, () => times(families, () => times(cases, draw)));
const sampleOf = (nested, weights = []) =>
  stratify(
    nested.flatMap((families, c) =>
      families.flatMap((cases, f) =>
        cases.map((value) => ({ category: `${c}`, family: `${f}`, weight: weights[f] ?? 1, value, attempts: 1 })),
      ),
    ),
    {},
  );
const near = (expected, digits = 6) =>
  expected.map((value) => (Array.isArray(value) ? near(value, digits) : expect.closeTo(value, digits)));

testWith(needs.python('scipy', 'statsmodels'))('the arithmetic agrees with SciPy and statsmodels', async () => {
  const given = {
    scores: SHAPES.flatMap((shape) => [0, 0.05, 0.5, 0.9, 1].map((p) => drawn(shape, () => Number(random() < p)))),
    differences: SHAPES.flatMap((shape) =>
      [0, 0.1, 0.5].map((p) => drawn(shape, () => Number(random() < p) - Number(random() < p / 2))),
    ),
    weights: times(8, () => 0.2 + random()),
    values: times(8, () => random()),
    p_values: [0.01, 0.04, 0.03, 0.005, 0.6, 0.03],
    table: [
      [20, 5],
      [10, 15],
    ],
    attempts: [0, 1, 4, 9, 10].flatMap((right) => [1, 3, 10].map((k) => [right, 10, k])),
    bootstrap: times(200, () => random() ** 2),
  };
  const script = fileURLToPath(new URL('reference.py', import.meta.url));
  const expected = JSON.parse((await execa(PYTHON, [script], { input: JSON.stringify(given) })).stdout);

  expect(given.scores.map((cases) => Object.values(shareEstimate(sampleOf(cases), 0.95)))).toEqual(
    near(expected.intervals),
  );
  const tests = given.differences.map((cases) => pairedTest(sampleOf(cases), 0.95));
  expect(tests.map(({ difference, p_value }) => [...Object.values(difference), p_value])).toEqual(
    near(expected.paired),
  );
  const weighted = sampleOf([given.values.map((value) => [value])], given.weights);
  expect([sampleMean(weighted), spreadOf(weighted, 0).variance]).toEqual(near(expected.jackknife, 10));
  expect(holm(given.p_values)).toEqual(near(expected.holm));
  const ratings = given.table.flatMap((row, a) => row.flatMap((count, b) => times(count, () => [a, b])));
  expect(agreementOf(ratings).kappa).toBeCloseTo(expected.kappa, 10);
  expect(given.attempts.map((counts) => passAtK(...counts))).toEqual(near(expected.pass_at_k));
  expect(given.attempts.map((counts) => passAllK(...counts))).toEqual(near(expected.pass_all_k));
  // Two bootstraps draw differently, so they agree only to within their sampling error.
  const { low, high } = bootstrapEstimate(sampleOf([given.bootstrap.map((value) => [value])]), METHODOLOGY);
  expect([low, high]).toEqual(near(expected.bootstrap, 2));
});
