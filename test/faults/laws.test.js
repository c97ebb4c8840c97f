import { expect, test } from 'vitest';
import { checkFaults } from '../../api/faults.js';
import { packagePath } from '../../contract/package.js';
import { loadCatalog } from '../../faults/catalog.js';
import { needsPlatform } from '../../faults/eligibility.js';

// The example catalog adds a fault from outside the package, which is held to the same laws.
const catalog = packagePath('examples', 'catalog');
const faults = (await loadCatalog(catalog)).faults.filter((fault) => !needsPlatform(fault));
const TRIALS = 6;
const onTwoTargets = await checkFaults({
  catalog,
  faults: faults.map(({ id }) => id),
  targets: 2,
  seeds: TRIALS / 2,
  workers: 1,
});
// A fault with one target in the shop has all its trials there.
const lone = onTwoTargets.filter(({ trials }) => trials.length < TRIALS).map(({ fault }) => fault);
const checks = [
  ...onTwoTargets.filter(({ fault }) => !lone.includes(fault)),
  ...(await checkFaults({ catalog, faults: lone, seeds: TRIALS, workers: 1 })),
];

test('with no platform, the catalog has at least four faults in each of eight categories', () => {
  const categories = [...new Set(faults.map(({ category }) => category))];
  expect(categories).toHaveLength(8);
  for (const name of categories)
    expect(faults.filter(({ category }) => category === name).length).toBeGreaterThanOrEqual(4);
});

const shareVerified = (trials) => trials.filter(({ passed }) => passed).length / trials.length;

test('three trials in four verify, over the whole catalog', () => {
  expect(shareVerified(checks.flatMap(({ trials }) => trials))).toBeGreaterThanOrEqual(0.75);
});

test.each(checks)(
  '$fault verifies in half its trials or more, equals its control until the onset, heals, and is never named',
  ({ trials }) => {
    const problems = trials.map(({ checks }) => checks.filter(({ passed }) => !passed));
    expect(trials).toHaveLength(TRIALS);
    expect(shareVerified(trials), JSON.stringify(problems)).toBeGreaterThanOrEqual(0.5);
    expect(problems.flat().map(({ check }) => check)).not.toContain('recovery');
    expect(trials.flatMap(({ broken_laws, warnings }) => [...broken_laws, ...warnings])).toEqual([]);
    expect(trials.find(({ passed }) => passed).moved.metrics.length).toBeGreaterThan(0);
  },
);
