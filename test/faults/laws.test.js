import { expect, test } from 'vitest';
import { checkFaults } from '../../api/faults.js';
import { packagePath } from '../../contract/package.js';
import { loadCatalog } from '../../faults/catalog.js';

// The example catalog adds a fault from outside the package, which is held to the same laws.
const catalog = packagePath('examples', 'catalog');
const { faults } = await loadCatalog(catalog);
const checks = await checkFaults({ catalog, targets: 2, seeds: 1, workers: 1 });

test('the catalog has at least four faults in each of eight categories', () => {
  const categories = [...new Set(faults.map(({ category }) => category))];
  expect(categories).toHaveLength(8);
  for (const name of categories)
    expect(faults.filter(({ category }) => category === name).length).toBeGreaterThanOrEqual(4);
});

test.each(checks)(
  '$fault yields a verified case, equals its control until the onset, heals, and is never named',
  ({ trials }) => {
    const problems = trials.map(({ checks }) => checks.filter(({ passed }) => !passed));
    expect(problems, JSON.stringify(problems)).toContainEqual([]);
    expect(problems.flat().map(({ check }) => check)).not.toContain('recovery');
    expect(trials.flatMap(({ broken_laws }) => broken_laws)).toEqual([]);
    expect(trials.find(({ passed }) => passed).moved.metrics.length).toBeGreaterThan(0);
  },
);
