import { expect, test } from 'vitest';
import { fidelityText } from '../../../cli/text/fidelity.js';
import { agreementOf, symptomsOf } from '../../../generator/fidelity/agreement.js';
import { tabulate } from '../../../generator/fidelity/table.js';

/** Symptoms are written as "component signal direction". */
const outcome = (symptoms, ...failing) => ({
  checks: ['baseline', 'effect', 'impact'].map((check) => ({
    check,
    passed: !failing.includes(check),
    detail: `What ${check} found.`,
  })),
  symptoms: symptoms.map((text) => {
    const [component, signal, direction] = text.split(' ');
    return { component, signal, direction };
  }),
});
const pair = (virtual, docker, ...failing) => ({
  draw: 0,
  component: 'cart',
  virtual: outcome(virtual),
  docker: outcome(docker, ...failing),
});
const USUAL = ['cart latency up', 'gateway latency up', 'gateway errors up'];

test('symptoms agree only when more than half of those on either runtime are on both', () => {
  expect(agreementOf(pair([...USUAL, 'a x up'], [...USUAL, 'b x up'])).agrees).toBe(true);
  expect(agreementOf(pair([...USUAL, 'a x up'], [...USUAL, 'b x up', 'c x up'])).agrees).toBe(false);
});

test('two runs in which nothing moved do not agree', () => {
  expect(agreementOf(pair([], [])).agrees).toBe(false);
});

test('the same signal on another component, or in another direction, is not shared', () => {
  expect(agreementOf(pair(['a x up', 'a y up'], ['b x up', 'a y down'])).shared).toEqual([]);
});

test('a signal of the target that moves in opposite ways is a disagreement, whatever else is shared', () => {
  const opposite = (component) => pair([...USUAL, `${component} cpu up`], [...USUAL, `${component} cpu down`]);
  expect(agreementOf(opposite('cart'))).toMatchObject({ agrees: false, opposed: ['cpu'] });
  expect(agreementOf(opposite('bystander')).agrees).toBe(true);
});

test('a check that fails on one runtime only is a disagreement', () => {
  expect(agreementOf(pair(USUAL, USUAL, 'impact'))).toMatchObject({
    agrees: false,
    symptoms_agree: true,
    differing_checks: [{ check: 'impact', detail: 'What impact found.' }],
  });
});

test('replicas count once, and journeys count apart', () => {
  const moved = (component, instance) => ({ component, instance, metric: 'errors_per_s', direction: 'up' });
  const metrics = [moved('cart', 'cart-0'), moved('cart', 'cart-1'), moved('users', 'buy'), moved('users', 'look')];
  expect(symptomsOf({ metrics, logs: [], spans: [] }).map(({ signal }) => signal)).toEqual([
    'errors_per_s',
    'buy errors_per_s',
    'look errors_per_s',
  ]);
});

test('a redraw can give a verified case, but replaces the judged pair only if that had no healthy baseline', () => {
  const table = tabulate(
    'shop',
    new Map([
      ['weak', [pair(USUAL, USUAL, 'impact'), pair(USUAL, USUAL)]],
      ['disturbed', [pair(USUAL, [], 'baseline'), pair(USUAL, USUAL)]],
      ['hopeless', []],
    ]),
  );
  expect(table.faults.map(({ verified, comparison }) => [verified, comparison?.agrees])).toEqual([
    [true, false],
    [true, true],
    [false, undefined],
  ]);
  expect(table).toMatchObject({ passed: false, verified: 2, agreeing: 1 });
  expect(fidelityText(table)).toMatch(/cart\/weak:\n {2}impact failed in containers\. What impact found\./);
  expect(fidelityText(table)).toContain('hopeless: no scenario passed on the virtual runtime');
});

test("the table says how often the rule would take one fault's symptoms for another's", () => {
  const same = (symptoms) => [pair(symptoms, symptoms)];
  const table = tabulate('shop', new Map(Object.entries({ a: same(USUAL), b: same(USUAL), c: same(['db disk up']) })));
  expect(table).toMatchObject({ passed: true, mismatched: { pairs: 6, agreeing: 2 } });
});
