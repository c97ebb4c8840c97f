import { expect, test } from 'vitest';
import { earliestLinks, hopsOf } from '../../faults/signatures/chains.js';

const topology = {
  components: ['web', 'orders', 'db', 'search', 'index', 'batch'].map((name) => ({ name, kind: 'service' })),
  calls: [
    { from: 'web', to: 'orders' },
    { from: 'orders', to: 'db' },
    { from: 'web', to: 'search' },
    { from: 'search', to: 'index' },
  ],
  zones: ['zone-a'],
  nodes: [
    { name: 'node-1', zone: 'zone-a', components: ['batch', 'db'] },
    { name: 'node-2', zone: 'zone-a', components: ['index', 'search'] },
  ],
};
const cause = (component, id, more = {}) => ({ component, fault: { id, targets: {}, signature: [], ...more } });
const beside = { targets: { victim: { is: 'neighbour' } } };
const hog = cause('batch', 'hog', { ...beside, leads_to: ['slow'] });
const left = (holding, site) => earliestLinks(holding, topology, site).map(({ component }) => component);

test('a later link yields to the cause that leads to it', () => {
  expect(left([cause('db', 'slow'), hog], 'db')).toEqual(['batch']);
});

test('a fault that the cause does not lead to, or cannot reach, still stands against it', () => {
  expect(left([cause('db', 'full'), hog], 'db')).toEqual(['db', 'batch']);
  expect(left([cause('index', 'slow'), hog], 'web')).toEqual(['index', 'batch']);
});

test('a cause with no chain to the site is set aside, unless there is no site', () => {
  expect(left([cause('index', 'slow'), hog], 'db')).toEqual(['batch']);
  expect(left([cause('index', 'slow')], null)).toEqual(['index']);
});

test("hops count the entities crossed, and a pod's own node is none", () => {
  const hops = (from, victim, site) => hopsOf(from, victim, site, topology);
  expect([hops(cause('db', 'slow'), undefined, 'db'), hops(cause('db', 'slow'), undefined, 'orders')]).toEqual([0, 1]);
  expect([hops(hog, 'db', 'db'), hops(hog, 'db', 'orders')]).toEqual([1, 2]);
  const disk = cause('node-1', 'disk', beside);
  expect([hops(disk, 'db', 'db'), hops(disk, 'db', 'orders')]).toEqual([0, 1]);
});

test('every call on the way to the site is a hop', () => {
  expect(hopsOf(hog, 'db', 'web', topology)).toBe(3);
  expect(hopsOf(cause('web', 'greed', { targets: { victim: { is: 'downstream' } } }), 'db', 'db', topology)).toBe(2);
});

const flood = cause('search', 'flood', { leads_to: ['full'], targets: { victim: { is: 'neighbour' } } });
const weighed = (holding, site, weighing) =>
  earliestLinks(holding, topology, site, weighing).map(({ component, fault }) => `${component}/${fault.id}`);

test('a reaction is no cause, and leads on to what troubles the peer that it watches', () => {
  const holding = [cause('index', 'full'), flood, hog];
  expect(weighed(holding, 'index', { nearest: true })).toEqual(['search/flood']);
  expect(weighed(holding, 'index', { nearest: true, reacting: [{ ...flood, watches: 'db' }] })).toEqual(['batch/hog']);
});

test('among other faults only the nearest counts, and two as near leave the case unsettled', () => {
  const [far, near, alsoNear] = [cause('web', 'slow'), cause('db', 'full'), cause('db', 'locked')];
  expect(weighed([far, near], 'db', {})).toEqual(['web/slow', 'db/full']);
  expect(weighed([far, near], 'db', { nearest: true })).toEqual(['db/full']);
  expect(weighed([far, near, alsoNear], 'db', { nearest: true })).toEqual(['db/full', 'db/locked']);
});

test("trouble that comes back through its cause does not count the victim's hops", () => {
  const own = cause('orders', 'stale', { targets: { victim: { is: 'callee', own_calls: true } } });
  expect(['db', 'orders', 'web'].map((site) => hopsOf(own, 'db', site, topology))).toEqual([1, 0, 1]);
});
