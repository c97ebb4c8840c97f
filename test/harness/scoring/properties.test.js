import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gateSchema } from '../../../contract/gate.js';
import { compareRuns } from '../../../harness/comparison/compare.js';
import { accuracyOf } from '../../../harness/scoring/measure.js';
import { scoreRun } from '../../../harness/scoring/score.js';
import { CAUSES, madeUpLabels, marker, WRONG } from '../../fixtures/made-up-marks.js';
import { workspace } from '../../fixtures/workspace.js';

const mark = marker(workspace()());
const weight = fc.integer({ min: 1, max: 50 }).map((tenths) => tenths / 10);
const outcomes = fc.array(fc.constantFrom('right', 'right', 'wrong', 'timeout', 'infrastructure'), {
  minLength: 3,
  maxLength: 3,
});
const worlds = fc.record({
  cases: fc.array(
    fc.record({
      category: fc.constantFrom(...Object.keys(CAUSES)),
      family: fc.nat(6),
      weight,
      a: outcomes,
      b: outcomes,
    }),
    { minLength: 1, maxLength: 30 },
  ),
  weights: fc.record({ compute: weight, memory: weight, none: weight }),
  repeats: fc.integer({ min: 1, max: 3 }),
});

function marked({ cases, weights, repeats }, side = 'a') {
  const labels = cases.map(({ category, family, weight }, i) => ({
    ...madeUpLabels(1, undefined, [category])[0],
    case_id: `case-${i}`,
    family: `${category}-${family}`,
    weight,
  }));
  const answer = (label, repeat, i) => {
    const outcome = cases[i][side][repeat % 3];
    return { right: label.cause_id, wrong: WRONG }[outcome] ?? { status: outcome };
  };
  return mark(labels, answer, { weights, protocol: { repeats } });
}
const accuracy = (world) => {
  const { cases, testbed } = marked(world);
  return accuracyOf(cases, testbed.benchmark);
};
const edited = (world, edit) => ({ ...world, cases: world.cases.map((one) => ({ ...one, ...edit(one) })) });
const holds = (law, numRuns = 100) => fc.assert(fc.property(worlds, law), { seed: 5, numRuns });
const near = (estimate) =>
  Object.fromEntries(
    Object.entries(estimate).map(([name, value]) => [name, value === null ? null : expect.closeTo(value, 7)]),
  );

test('every figure is a number or null, and every interval holds its estimate', () =>
  holds((world) => {
    const score = scoreRun(marked(world));
    JSON.stringify(score, (_, value) => {
      if (typeof value === 'number') expect(Number.isFinite(value)).toBe(true);
      if (typeof value?.low === 'number')
        expect([0, value.low, value.estimate, value.high, 1].every((x, i, all) => x >= (all[i - 1] ?? 0) - 1e-9)).toBe(
          true,
        );
      return value;
    });
    if (score.accuracy.low !== null) expect(score.accuracy.high).toBeGreaterThan(score.accuracy.low);
    expect(score.gaps.accuracy_if_all_wrong).toBeLessThanOrEqual(score.gaps.accuracy_if_all_right);
  }, 60));

test('the order of cases, and the scale of the weights, change nothing', () =>
  holds((world) => {
    const scaled = edited({ ...world, cases: world.cases.toReversed() }, (one) => ({ weight: one.weight * 7 }));
    expect(accuracy(scaled)).toEqual(near(accuracy(world)));
  }));

test('mending wrong answers never lowers the score', () =>
  holds((world) => {
    const mended = edited(world, ({ a }) => ({ a: a.map((outcome) => (outcome === 'wrong' ? 'right' : outcome)) }));
    expect(accuracy(mended).estimate ?? 0).toBeGreaterThanOrEqual((accuracy(world).estimate ?? 0) - 1e-12);
  }));

test('swapping right and wrong mirrors the interval', () =>
  holds((world) => {
    const swap = { right: 'wrong', wrong: 'right', timeout: 'right', infrastructure: 'infrastructure' };
    const { estimate, low, high } = accuracy(edited(world, ({ a }) => ({ a: a.map((outcome) => swap[outcome]) })));
    const flip = (value) => (value === null ? null : 1 - value);
    expect({ estimate: flip(estimate), low: flip(high), high: flip(low) }).toEqual(near(accuracy(world)));
  }));

test('repeating a deterministic agent changes neither its score nor its interval', () =>
  holds((world) => {
    const steady = edited(world, ({ a }) => ({ a: [a[0], a[0], a[0]] }));
    expect(accuracy({ ...steady, repeats: 3 })).toEqual(near(accuracy({ ...steady, repeats: 1 })));
  }));

test('swapping two runs negates their difference, and a run is never blocked against itself', () =>
  holds((world) => {
    const [a, b, gate] = [marked(world), marked(world, 'b'), gateSchema.parse({})];
    const [forward, back] = [compareRuns(a, b, gate), compareRuns(b, a, gate)];
    const { estimate, low, high } = back.difference;
    expect(forward.difference).toEqual(
      near({ estimate: estimate && -estimate, low: high && -high, high: low && -low }),
    );
    expect(forward.won).toEqual(back.lost);
    expect(compareRuns(a, a, gate).verdict).not.toBe('BLOCK');
  }));
