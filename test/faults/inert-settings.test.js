import { expect, test } from 'vitest';
import { inertSettings } from '../../faults/inert-settings.js';
import { catalog } from '../fixtures/scenarios.js';

const { shop } = catalog.systems;

test.each([
  [{ wrongResults: { share: 0.5 } }, 'orders-db', 'pricing', /no later call "uses" the result/],
  [{ lockHoldMs: 100 }, 'cart', 'orders-db', /only a database heeds it, and this is a service/],
  [{ poolSize: 1 }, 'orders-db', 'checkout', /makes none of the calls/],
  [{ timeout: { peer: 'payments', ms: 5 } }, 'cart', 'checkout', /makes none of the calls/],
  [{ ingress: { from: 'checkout', delayMs: 5 } }, 'accounts', 'payments', /no journey sends it the calls/],
  [{ consumerBlocked: true }, 'cart', 'fulfilment', /no queue delivers to it/],
])('%j does nothing on %s, and something on %s', (patch, idle, heeding, reason) => {
  expect(inertSettings(shop, idle, patch)).toEqual([expect.stringMatching(reason)]);
  expect(inertSettings(shop, heeding, patch)).toEqual([]);
});

test.each([
  [{ lost: true }, 'cart', 'node-1', /only a node heeds it, and this is a service/],
  [{ zoneLossShare: 0.1 }, 'node-1', 'zone-a', /only a zone heeds it, and this is a node/],
  [{ leakMbPerS: 1 }, 'node-1', 'cart-0', /a setting of components, and this is a node/],
  [{ maxReplicas: 1 }, 'orders-db', 'cart', /only a service or gateway heeds it/],
  [{ frozen: true }, 'kart', 'cart', /has nothing of that name/],
])('on a platform, %j does nothing on %s, and something on %s', (patch, idle, heeding, reason) => {
  expect(inertSettings(catalog.systems['shop-platform'], idle, patch)).toEqual([expect.stringMatching(reason)]);
  expect(inertSettings(catalog.systems['shop-platform'], heeding, patch)).toEqual([]);
});

test("a platform's setting does nothing where there is none", () => {
  expect(inertSettings(shop, 'cart', { drainS: 0 })).toEqual([expect.stringMatching(/has no platform/)]);
});
