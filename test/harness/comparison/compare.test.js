import { expect, test } from 'vitest';
import { comparisonMarkdown } from '../../../cli/text/comparison.js';
import { gateSchema } from '../../../contract/gate.js';
import { compareRuns } from '../../../harness/comparison/compare.js';
import { madeUpLabels, marker, rightIf, WRONG } from '../../fixtures/made-up-marks.js';
import { workspace } from '../../fixtures/workspace.js';

const mark = marker(workspace()());
const labels = madeUpLabels(100);
const upTo = (count) => rightIf((i) => i < count);
const reference = mark(labels, upTo(60));
const against = (answer, gate = {}, options = {}) =>
  compareRuns(reference, mark(labels, answer, options), gateSchema.parse(gate));
const withFields = (answer, fields) => (label, repeat) => ({ cause_id: answer(label, repeat), ...fields });

test.each([
  [60, 'PASS', 'none'],
  [80, 'PASS', 'better'],
  [58, 'PASS', 'worse'],
  [55, 'INCONCLUSIVE', 'worse'],
  [40, 'BLOCK', 'worse'],
])('%i right in 100, against 60, gives %s under the default margin', (count, verdict, finding) => {
  const found = against(upTo(count));
  expect(found).toMatchObject({
    verdict,
    finding,
    design: 'observational',
    difference: { estimate: expect.closeTo((count - 60) / 100, 9) },
  });
  expect(found.won.length - found.lost.length).toBe(3 * (count - 60));
  expect(found.detectable_gap).toBeGreaterThan(found.difference.high - found.difference.estimate);
});

test('the margin is the gate’s, and full agreement on a few cases does not pass it', () => {
  expect(against(upTo(40), { margin_points: 30 }).verdict).toBe('PASS');
  for (const few of [madeUpLabels(5), madeUpLabels(1)]) {
    expect(compareRuns(mark(few, upTo(3)), mark(few, upTo(3)), gateSchema.parse({})).verdict).toBe('INCONCLUSIVE');
  }
});

const trading = rightIf((i, { category }) => (category === 'memory' ? i >= 10 && i < 60 : true));
const priced = withFields(trading, { usage: { cost_usd: 0.5 }, latency_ms: 900 });

test.each([
  [{ critical_categories: ['memory'] }, 'BLOCK'],
  [{ critical_categories: ['compute', { category: 'memory', max_drop_points: 10 }] }, 'PASS'],
  [{ critical_categories: [{ category: 'memory', max_drop_points: 10, min_accuracy: 0.55 }] }, 'BLOCK'],
  [{ critical_cases: ['memory-3'] }, 'BLOCK'],
  [{ critical_cases: ['memory-30'] }, 'PASS'],
  [{ critical_cases: ['not-run'] }, 'INCONCLUSIVE'],
  [{ max_cost_per_case_usd: 0.4 }, 'BLOCK'],
  [{ max_latency_p95_ms: 800 }, 'BLOCK'],
  [{ max_cost_per_case_usd: 0.5, max_latency_p95_ms: 900 }, 'PASS'],
])('a better mean under the gate %j gives %s', (gate, verdict) => {
  expect(against(priced, gate)).toMatchObject({ finding: 'better', verdict });
});

test('a ceiling that cannot be checked is inconclusive', () => {
  expect(against(trading, { max_cost_per_case_usd: 1 }).verdict).toBe('INCONCLUSIVE');
  const partlyPriced = (label, repeat, i) => (i ? priced : trading)(label, repeat);
  expect(against(partlyPriced, { max_cost_per_case_usd: 1 }).verdict).toBe('INCONCLUSIVE');
});

test('gaps are not losses, and too many leave the verdict open', () => {
  const gappy = (count) => (label, repeat, i) => (i < count ? { status: 'infrastructure' } : upTo(60)(label, repeat));
  expect(against(gappy(3))).toMatchObject({ verdict: 'PASS', lost: [], level: 297, difference: { estimate: 0 } });
  expect(against(gappy(30))).toMatchObject({ verdict: 'INCONCLUSIVE', rulings: [{ rule: 'run B' }] });
  expect(against(gappy(3), { critical_cases: ['compute-0'] }).verdict).toBe('INCONCLUSIVE');
});

test('a partial run never passes', () => {
  expect(against(upTo(90), {}, { partial: true }).verdict).toBe('INCONCLUSIVE');
});

test.each([
  ['testbed.fingerprint', { testbed: { fingerprint: 'other' } }],
  ['partition', { partition: 'all' }],
  ['protocol.timeout_s', { protocol: { timeout_s: 1 } }],
  ['case_ids', { case_ids: ['none-1'], partial: true }],
])('runs that differ in %s are incomparable, and it is named', (field, options) => {
  expect(against(() => undefined, {}, options)).toMatchObject({
    verdict: 'INCOMPARABLE',
    mismatches: [{ field }],
    difference: { estimate: null },
  });
});

test('what differs between the two systems is listed', () => {
  const { changes } = against(
    upTo(60),
    {},
    { agent: { model: 'large', prompt_sha256: 'abc', settings: { temperature: 1 } } },
  );
  expect(changes.map(({ field }) => field)).toEqual([
    'agent.model',
    'agent.prompt_sha256',
    'agent.settings.temperature',
  ]);
});

test('a single incident gates case by case, with no interval', () => {
  const incident = madeUpLabels(1, () => ({ origin: 'collected' }), ['compute']);
  const [right, wrong, gap] = [upTo(1), () => WRONG, () => ({ status: 'infrastructure' })].map((answer) =>
    mark(incident, answer),
  );
  const gate = gateSchema.parse({});
  expect(compareRuns(right, wrong, gate)).toMatchObject({
    verdict: 'BLOCK',
    lost: ['compute-0'],
    difference: { estimate: -1, low: null, high: null },
  });
  const verdicts = [compareRuns(right, right, gate), compareRuns(wrong, right, gate), compareRuns(right, gap, gate)];
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(['PASS', 'PASS', 'INCONCLUSIVE']);
});

test('any testbed can be gated case by case, and wins then make up for no loss', () => {
  expect(against(trading, { case_by_case: true })).toMatchObject({ verdict: 'BLOCK', difference: { low: null } });
});

test('an agent’s name stays text in the Markdown summary', () => {
  const markdown = comparisonMarkdown(against(upTo(60), {}, { agent: { name: 'a|b\n<img> [x](y) @team' } }));
  expect(markdown).toContain('| B: a\\|b \\<img\\> \\[x\\](y) @\u2060team |');
});
