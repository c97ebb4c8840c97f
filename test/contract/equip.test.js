import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkSystem } from '../../api/index.js';
import { equip } from '../../contract/equip.js';
import { readSystem } from '../../contract/system-file.js';
import { catalogFor } from '../../faults/catalog.js';
import { catalog } from '../fixtures/scenarios.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
const { shop, 'shop-platform': usual } = catalog.systems;

function file(text) {
  writeFileSync(at('mine.yaml'), `id: mine\n${text}\n`);
  return at('mine.yaml');
}
const read = (text) => readSystem(file(text), catalog.systems);

test('a system that extends one on a platform keeps the usual jobs and clients as they were', () => {
  expect(read('extends: shop-platform\nplatform: { zones: 2 }').platform.components).toEqual(usual.platform.components);
});

test('one key of a usual job can be set, and the others stay', () => {
  const { platform } = read('extends: shop\nplatform: { components: { rules-builder: { runs_per_s: 2 } } }');
  expect(platform.components['rules-builder']).toEqual({
    ...usual.platform.components['rules-builder'],
    runs_per_s: 2,
  });
});

test('a database keeps its instances, and has at least one replica', () => {
  const instances = (replicas) => {
    const components = { ...shop.components, 'orders-db': { ...shop.components['orders-db'], replicas } };
    return equip({ ...shop, components }).components['orders-db'].replicas;
  };
  expect([1, 2, 6].map(instances)).toEqual([2, 2, 6]);
});

test('a system that a spec puts on a platform is refused if a name of the platform is taken', () => {
  const ours = { ...shop, id: 'ours', components: { ...shop.components, resolver: shop.components.pricing } };
  const spec = { fault_sets: [], systems: { named: ['ours'], platform: true } };
  expect(() => catalogFor(spec, { ...catalog, systems: { ours } })).toThrow('"resolver" is a part of the platform');
});

test('with one zone, no fault between zones has a target', async () => {
  const { faults } = await checkSystem({
    system: file('extends: kiosk\nplatform: { zones: 1, nodes: 3, node: { cores: 1 } }'),
  });
  const targets = (id) => faults.find(({ fault }) => fault === id).targets;
  expect([targets('zone-loss'), targets('zone-pinning'), targets('blocked-scale-up')]).toEqual([
    [],
    [],
    expect.arrayContaining(['gateway']),
  ]);
});
