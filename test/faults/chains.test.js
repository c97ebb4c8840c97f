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
const cause = (component, id, more = {}) => ({ component, fault: { id, targets: {}, ...more } });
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
