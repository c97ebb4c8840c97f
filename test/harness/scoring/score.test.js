import { expect, test } from 'vitest';
import { scoreText } from '../../../cli/text/score.js';
import { scoreRun } from '../../../harness/scoring/score.js';
import { madeUpLabels, marker, rightIf, WRONG } from '../../fixtures/made-up-marks.js';
import { workspace } from '../../fixtures/workspace.js';

const mark = marker(workspace()());
const score = (...given) => scoreRun(mark(...given));
const labels = madeUpLabels(10);
const oracle = rightIf(() => true);

test('accuracy averages repeats, then cases by design weight, then categories by their weights', () => {
  const weighted = madeUpLabels(2, (_, i) => ({ weight: i === 0 ? 3 : 1 }));
  const answer = rightIf(
    (i, { category }, repeat) => category === 'none' || (category === 'compute' && i === 0 && repeat === 0),
  );
  const { accuracy } = score(weighted, answer, {
    weights: { compute: 2, memory: 1, none: 1 },
    protocol: { repeats: 2 },
  });
  expect(accuracy.estimate).toBeCloseTo((2 * (0.5 * 0.75) + 0 + 1) / 4, 12);
});

test('the interval has width at 0% and at 100%, and so have the other shares', () => {
  const [none, all] = [score(labels, () => WRONG), score(labels, oracle)];
  expect(none.accuracy).toEqual({ estimate: 0, low: 0, high: expect.closeTo(0.123, 3) });
  expect(all.accuracy).toEqual({ estimate: 1, low: expect.closeTo(0.877, 3), high: 1 });
  expect(all.top_3.low).toBeLessThan(0.9);
  expect(all.false_alarm_rate.high).toBeGreaterThan(0.2);
});

test('copies of a case within its family do not narrow the interval', () => {
  const twins = madeUpLabels(20, ({ category }, i) => ({ family: `${category}-${i % 10}` }));
  const answer = rightIf((i) => i % 10 < 4);
  expect(score(twins, answer).accuracy.low).toBeCloseTo(score(labels, answer).accuracy.low, 10);
});

test('too few families give a caution, or no interval at all', () => {
  expect(score(madeUpLabels(1), oracle)).toMatchObject({
    accuracy: { estimate: 1, low: null, high: null },
    method: { too_few_families: expect.stringMatching(/for an interval/) },
  });
  expect(score(madeUpLabels(3), oracle).method.too_few_families).toMatch(/fewer than 5/);
  expect(score(labels, oracle).method.too_few_families).toBeNull();
});

test.each(['invalid', 'absent', 'timeout', 'limit', 'crashed'])(
  'a status of %s scores zero, whatever it answered',
  (status) => {
    const found = score(labels, ({ cause_id }) => ({ status, cause_id, ranked: [cause_id] }));
    expect([found.accuracy.estimate, found.top_3.estimate, found.statuses[status], found.complete]).toEqual([
      0,
      0,
      30,
      true,
    ]);
    expect([found.false_alarm_rate.estimate, found.missed_incident_rate.estimate]).toEqual([0, 1]);
  },
);

test('gaps are left out and bounded, and above the tolerance the run is unranked', () => {
  const withGaps = (count) => (label, repeat, i) =>
    i < count ? { status: 'infrastructure' } : rightIf((n) => n % 2)(label, repeat);
  expect(score(madeUpLabels(50), withGaps(2))).toMatchObject({
    accuracy: { estimate: 0.5 },
    complete: true,
    unranked: null,
  });
  const found = score(labels, withGaps(2), { protocol: { gap_tolerance: 1 } });
  expect(found).toMatchObject({
    accuracy: { estimate: 0.5 },
    complete: false,
    unranked: expect.stringMatching(/tolerance of 2%/),
  });
  expect(found.gaps).toMatchObject({
    count: 2,
    accuracy_if_all_wrong: expect.closeTo(14 / 30, 9),
    accuracy_if_all_right: expect.closeTo(16 / 30, 9),
  });
  expect(scoreText(found)).toContain("other limits than the testbed's: gap_tolerance 1.");
  expect(scoreText(found)).toContain('46.7% if all were wrong, and 53.3% if all were right');
});

test('a run with nothing that counts has no estimate, and says why', () => {
  const found = score(labels, () => undefined);
  expect(found).toMatchObject({
    accuracy: { estimate: null },
    gaps: { pending: 30, accuracy_if_all_right: 1 },
    complete: false,
  });
  expect(scoreText(found, true)).toMatch(/unfinished, with 30 attempts/);
  expect(scoreText(found, true)).not.toMatch(/NaN|undefined/);
});

test('rankings give the component, top-3 and Avg@5, with repeats of a cause counted once', () => {
  const faulty = madeUpLabels(5, undefined, ['compute']);
  const ranked = ['api/memory-leak', WRONG, WRONG, 'store/memory-leak', 'api/cpu-throttling'];
  const found = score(faulty, () => ({ cause_id: 'api/memory-leak', ranked }));
  const estimates = ['accuracy', 'component_accuracy', 'top_3', 'avg_5', 'component_avg_5'].map(
    (name) => found[name].estimate,
  );
  expect(estimates).toEqual([0, 1, 0, expect.closeTo(0.4, 9), 1]);
  expect(found.missing_categories).toEqual(['memory', 'none']);
  expect(found.false_alarm_rate.estimate).toBeNull();
  expect(found.confusion.fault).toEqual([{ truth: 'cpu-throttling', answered: 'memory-leak', attempts: 5, right: 0 }]);
});

test('doing nothing scores its floor, raises no false alarm and misses every incident', () => {
  const found = score(labels, () => 'none');
  expect(found.floors).toEqual({ chance: expect.closeTo(1 / 7, 9), do_nothing: found.accuracy.estimate });
  expect(
    [found.fault_accuracy, found.false_alarm_rate, found.missed_incident_rate].map(({ estimate }) => estimate),
  ).toEqual([0, 0, 1]);
  expect(score(labels, () => WRONG).false_alarm_rate.estimate).toBe(1);
});

test('repeats give pass@k, pass^k and their variation', () => {
  const { repeats } = score(
    labels,
    rightIf((_i, _label, repeat) => repeat < 2),
    { protocol: { repeats: 4 } },
  );
  expect(repeats.pass[1]).toMatchObject({
    k: 2,
    pass_at_k: { estimate: expect.closeTo(5 / 6, 9) },
    pass_all_k: { estimate: expect.closeTo(1 / 6, 9) },
  });
  expect(repeats).toMatchObject({
    accuracy_by_repeat: [1, 1, 0, 0],
    standard_deviation: expect.closeTo(0.57735, 4),
    unstable_cases: 30,
  });
});

test('confidence, cost and latency are summed up, and an unreported cost is not taken as free', () => {
  const half = rightIf((i) => i < 5);
  const found = score(labels, (label, repeat, i) => ({
    cause_id: half(label, repeat),
    confidence: 0.8,
    usage: { cost_usd: 0.1 },
    latency_ms: i,
  }));
  expect(found.calibration.brier.estimate).toBeCloseTo((0.04 + 0.64) / 2, 9);
  expect(found.calibration.reliability).toEqual([
    { from: 0.8, to: 0.9, attempts: 30, confidence: expect.closeTo(0.8, 9), accuracy: 0.5 },
  ]);
  expect([found.cost.total_usd, found.cost.per_correct_usd.estimate, found.latency.p50_ms]).toEqual(
    [3, 0.2, 14.5].map((n) => expect.closeTo(n, 9)),
  );
  expect(score(labels, half)).toMatchObject({
    cost: { total_usd: null, per_case_usd: { estimate: null } },
    calibration: null,
  });
});

test('results are broken down, each slice with its floors', () => {
  const mixed = madeUpLabels(10, (_, i) => ({ difficulty: i < 4 ? 'hard' : 'easy' }));
  const { breakdowns } = score(
    mixed,
    rightIf((i) => i >= 3),
  );
  expect(breakdowns.difficulty).toMatchObject([
    { name: 'easy', cases: 18, accuracy: { estimate: 1 } },
    {
      name: 'hard',
      cases: 12,
      accuracy: { estimate: expect.closeTo(0.25, 9) },
      floors: { do_nothing: expect.closeTo(1 / 3, 9) },
    },
  ]);
  expect(breakdowns.fault.map(({ name }) => name)).toEqual(['cpu-throttling', 'memory-leak', 'none']);
});

test('origins are never averaged together', () => {
  const mixed = madeUpLabels(10, (_, i) => ({ origin: i < 4 ? 'collected' : 'simulated' }));
  const marked = mark(
    mixed,
    rightIf((i) => i >= 4),
  );
  expect(scoreRun(marked)).toMatchObject({ origin: 'simulated', cases: 18, accuracy: { estimate: 1 } });
  expect(scoreRun(marked, 'collected')).toMatchObject({ cases: 12, accuracy: { estimate: 0 } });
  expect(scoreText(scoreRun(marked))).toContain('Scored apart: 12 collected cases');
  expect(() => scoreRun(mark(labels, oracle), 'collected')).toThrow(/no collected case/);
});

test('an accepted alternative is right, and an unresolved case is visibly left out', () => {
  const reviewed = madeUpLabels(4, (_, i) => [{ accepted: [WRONG] }, { unresolved: true }][i], ['compute']);
  const found = score(reviewed, () => WRONG);
  expect(found).toMatchObject({
    cases: 3,
    accuracy: { estimate: 1 / 3 },
    component_accuracy: { estimate: 1 / 3 },
    unresolved_cases: ['compute-1'],
  });
  expect(scoreText(found)).toContain('Left out as unresolved: 1 case (compute-1)');
});
