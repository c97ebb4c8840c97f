import { expect, test } from 'vitest';
import { checkFaults } from '../../api/faults.js';
import { faultsOf, loadCatalog } from '../../faults/catalog.js';

const faults = faultsOf({ fault_sets: ['platform'] }, await loadCatalog());
const ids = (set) => faults.filter((fault) => fault.set === set).map(({ id }) => id);
const shareVerified = (trials) => trials.filter(({ passed }) => passed).length / trials.length;

/**
 * One trial for each target is too few to show that a share is under a quarter. A fault that falls short, or has one
 * trial, is judged on four for each target, the first among them.
 */
async function checked(options) {
  const first = await checkFaults({ ...options, seeds: 1, workers: 1 });
  const unsettled = first.filter(({ trials }) => trials.length < 2 || shareVerified(trials) < 0.25);
  const faults = unsettled.map(({ fault }) => fault);
  const fuller = faults.length > 0 ? await checkFaults({ ...options, faults, seeds: 4, workers: 1 }) : [];
  return [...first.filter((check) => !unsettled.includes(check)), ...fuller];
}
const checks = [
  ...(await checked({ faults: ids('platform'), targets: 3 })),
  ...(await checked({ faults: ids('classic'), system: 'shop-platform', targets: 2 })),
];

test('expert draws at least 32 new faults, and 48 in all', () => {
  expect(ids('platform').length).toBeGreaterThanOrEqual(32);
  expect(faults.length).toBeGreaterThanOrEqual(48);
});

test('three trials in five verify, over all of them', () => {
  expect(shareVerified(checks.flatMap(({ trials }) => trials))).toBeGreaterThanOrEqual(0.6);
});

test.each(checks)(
  'on a platform, $fault verifies in a quarter of its trials or more, and keeps every law',
  ({ trials }) => {
    const problems = trials.map(({ checks }) => checks.filter(({ passed }) => !passed));
    expect(shareVerified(trials), JSON.stringify(problems)).toBeGreaterThanOrEqual(0.25);
    expect(trials.flatMap(({ broken_laws, warnings }) => [...broken_laws, ...warnings])).toEqual([]);
  },
);
