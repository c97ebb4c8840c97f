import { expect, test } from 'vitest';
import { checkFaults } from '../../api/faults.js';
import { faultsOf, loadCatalog } from '../../faults/catalog.js';

const faults = faultsOf({ fault_sets: ['platform'] }, await loadCatalog());
const ids = (set) => faults.filter((fault) => fault.set === set).map(({ id }) => id);
const onShop = (chosen, targets, seeds) =>
  checkFaults({ faults: chosen, system: 'shop-platform', targets, seeds, workers: 1 });
const older = await onShop(ids('classic'), 2, 1);
// A fault with one target in the shop has both its trials there.
const lone = older.filter(({ trials }) => trials.length < 2).map(({ fault }) => fault);
const checks = [
  ...(await checkFaults({ faults: ids('platform'), targets: 3, seeds: 1, workers: 1 })),
  ...older.filter(({ fault }) => !lone.includes(fault)),
  ...(await onShop(lone, 1, 2)),
];
const shareVerified = (trials) => trials.filter(({ passed }) => passed).length / trials.length;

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
