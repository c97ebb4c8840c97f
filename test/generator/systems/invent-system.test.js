import { expect, test } from 'vitest';
import { checkSystem } from '../../../contract/system-file.js';
import { candidatesOf } from '../../../faults/eligibility.js';
import { callsPerS, flowsOf } from '../../../faults/traffic.js';
import { healthyRun } from '../../../generator/systems/healthy-run.js';
import { inventSystem } from '../../../generator/systems/invent-system.js';
import { catalog } from '../../fixtures/scenarios.js';

const invented = [8, 8, 8, 9, 10, 11, 13, 16, 20, 27, 35, 48, 60, 90, 140, 200].map((size, i) => ({
  size,
  system: inventSystem(`key ${i}`, size),
}));
const bundled = Object.values(catalog.systems).map((system) => ({
  size: Object.keys(system.components).length,
  system,
}));
const named = bundled.filter(({ system }) => !system.platform);
const faultsIn = (name) => catalog.faults.filter(({ set }) => set === name);
const targetedIn = (system, faults) => new Set(candidatesOf(system, faults).map(({ fault }) => fault)).size;
const callsARequest = (system) => callsPerS(system, flowsOf(system)) / system.requests_per_s;

test.each([...invented, ...named])(
  '$system.id of $size components is valid, and all of it is in use',
  ({ size, system }) => {
    checkSystem(system, (at, message) => expect.fail(`${at.join('.')}: ${message}`));
    expect(new Set(flowsOf(system).map(({ to }) => to)).size).toBe(size);
    expect(Object.keys(system.components)).toHaveLength(size);
    expect(system.requests_per_s).toBeGreaterThanOrEqual(10);
    expect(callsARequest(system)).toBeGreaterThanOrEqual(10);
    expect(callsARequest(system)).toBeLessThanOrEqual(15.5);
    expect(targetedIn(system, catalog.faults)).toBe(faultsIn('classic').length);
  },
);

test.each([
  ['shop-platform', []],
  ['kiosk', ['stuck-discovery']],
])('%s has a target for every fault of a platform but %j', (id, lacking) => {
  const untargeted = faultsIn('platform').filter((fault) => targetedIn(catalog.systems[id], [fault]) === 0);
  expect(untargeted.map(({ id }) => id)).toEqual(lacking);
});

test.each([invented[0], invented[8], invented.at(-1), ...bundled])(
  '$system.id meets its objectives with no fault',
  ({ system }) => {
    expect([...healthyRun(system).journeys.values()].filter(({ attainment }) => !attainment.met)).toEqual([]);
  },
);

test('the named systems have the promised shapes', () => {
  const { shop, parcels, travel } = catalog.systems;
  expect(Math.max(...flowsOf(shop).map(({ depth }) => depth))).toBeGreaterThanOrEqual(5);
  expect(Object.values(parcels.components).filter(({ kind }) => kind === 'queue')).toHaveLength(5);
  expect(Object.keys(travel.components).length).toBeGreaterThanOrEqual(40);
});

test('a key gives one system, and another key another', () => {
  expect(inventSystem('key 8', 20)).toEqual(invented[8].system);
  expect(Object.keys(inventSystem('other', 20).components)).not.toEqual(Object.keys(invented[8].system.components));
});
