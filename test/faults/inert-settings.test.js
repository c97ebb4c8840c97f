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
