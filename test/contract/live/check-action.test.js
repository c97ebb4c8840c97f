import { expect, test } from 'vitest';
import { inTurn } from '../../../contract/live/actions.js';
import { checkAction } from '../../../contract/live/check-action.js';

const known = {
  topology: {
    components: [
      { name: 'users', kind: 'client' },
      { name: 'cart', kind: 'service' },
      { name: 'cart-cache', kind: 'cache' },
    ],
    calls: [],
    nodes: [{ name: 'node-1', zone: 'zone-a', components: ['cart'] }],
    zones: ['zone-a'],
  },
  changes: [{ id: 'chg-7', component: 'cart', kind: 'config', diff: ['log.request_bodies: false -> true'] }],
};
const checked = (action) => checkAction(action, 0, known);

test.each([
  [
    { do: 'Roll_Back', target: ' CHG-7 ', key: null, value: '' },
    { do: 'roll-back', target: 'chg-7' },
  ],
  [
    { do: 'scale', target: 'Cart', value: '4' },
    { do: 'scale', target: 'cart', value: 4 },
  ],
  [
    { do: 'warm cache', target: 'cart-cache' },
    { do: 'warm-cache', target: 'cart-cache', value: 20 },
  ],
  [
    { do: 'set', target: 'cart', key: 'log.request_bodies', value: false },
    { do: 'set', target: 'cart', key: 'log.request_bodies', value: 'false' },
  ],
])('%j is read as it was meant', (given, meant) => {
  expect(checked(given)).toEqual(meant);
});

test.each([
  ['restart', 'Action 1: it must be an object'],
  [{ do: 'reboot', target: 'cart' }, 'unknown "do" "reboot"'],
  [{ do: { toString: 1 } }, 'unknown "do"'],
  [{ do: 'restart' }, 'Action 1 (restart): it needs a target.'],
  [{ do: 'restart', target: 'carts' }, 'Did you mean "cart"?'],
  [{ do: 'drain', target: 'cart' }, 'it acts on a node, and cart is a service.'],
  [{ do: 'limit-client', target: 'users', value: 1 }, 'unknown target "users"'],
  [{ do: 'restart', target: 'cart', value: 2 }, 'it takes no value.'],
  [{ do: 'scale', target: 'cart', replicas: 2 }, 'An action has: do, target, key, value.'],
  [{ do: 'scale', target: 'cart', value: 0 }, 'a whole number from 1 to 30 (found 0)'],
  [{ do: 'shed-load', target: 'cart', value: '50%' }, 'a number from 0 to 1 (found "50%")'],
  [{ do: 'roll-back', target: 'chg-8' }, 'Did you mean "chg-7"?'],
  [{ do: 'set', target: 'cart-cache', key: 'constructor', value: 1 }, 'unknown key "constructor"'],
  [{ do: 'set', target: 'cart', key: 'log.request_bodies', value: 'sometimes' }, 'Choose from: false, true.'],
])('%j is refused, with the reason', (given, reason) => {
  expect(() => checked(given)).toThrow(reason);
});

test('actions are taken five seconds apart, and after their waits', () => {
  const restart = { do: 'restart', target: 'cart' };
  const { steps, endS } = inTurn([restart, restart, { do: 'wait', value: 30 }, restart], 100);
  expect([steps.map(({ at_s }) => at_s), endS]).toEqual([[100, 105, 140], 145]);
});
