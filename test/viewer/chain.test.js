import { expect, test } from 'vitest';
import { chainOf } from '../../viewer/chain.js';

const calls = ['web>cart', 'web>search', 'cart>db', 'search>db', 'report>db'].map((call) => call.split('>'));
const topology = {
  components: [...new Set(calls.flat())].map((name) => ({ name })),
  calls: calls.map(([from, to]) => ({ from, to })),
};
const record = (victim, ...changed) => ({
  scenario: { injection: { victim } },
  changed: { metrics: changed.map((component) => ({ component })), logs: [], spans: [] },
});

test.each([
  ['through what the fault changed', 'db', 'web', 2, record(undefined, 'search'), ['db', 'search', 'web']],
  ['by way of the victim', 'cart', 'search', 2, record('db'), ['cart', 'db', 'search']],
  ['straight to a neighbour that it does not call', 'report', 'web', 2, record('cart'), ['report', 'cart', 'web']],
  ['from a node, which is no hop', 'node-1', 'web', 1, record('cart'), ['node-1', 'cart', 'web']],
  ['nowhere, where the cause is the site', 'db', 'db', 0, record(), ['db']],
  ['between its ends alone, if no way has its hops', 'report', 'web', 7, undefined, ['report', 'web']],
])('a chain goes %s', (_, component, site, hops, known, chain) => {
  expect(chainOf({ component, site, hops }, topology, known)).toEqual(chain);
});
