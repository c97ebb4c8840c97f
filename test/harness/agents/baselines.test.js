import { describe, expect, test } from 'vitest';
import { BUILT_INS } from '../../../harness/agents/built-in/index.js';
import { madeUpEvidence } from '../../fixtures/made-up-testbed.js';
import { stagedIncident } from '../../fixtures/staged-incident.js';

const diagnose = (name, evidence, { repeat = 0, priors = {} } = {}) =>
  BUILT_INS.get(name).diagnose(evidence, { repeat, priors });
const evidence = madeUpEvidence('c1', 'store', 'memory-leak');

test('random draws afresh for each repeat, and reaches every allowed cause', () => {
  const drawn = Array.from({ length: 100 }, (_, repeat) => diagnose('random', evidence, { repeat }).cause_id);
  expect(new Set(drawn)).toEqual(new Set(evidence.task.allowed_causes));
});

test('frequency ranks by fault and kind of component, with no telemetry', () => {
  const { task, topology } = evidence;
  const priors = { 'cpu-throttling in service': 3, none: 2, 'memory-leak in database': 1 };
  expect(diagnose('frequency', { task, topology }, { priors }).ranked.slice(0, 3)).toEqual([
    'api/cpu-throttling',
    'none',
    'store/memory-leak',
  ]);
});

test.each(['n-sigma', 'robust-scale', 'alert-count'])(
  '%s ranks only allowed components, on columns that it has never seen',
  (name) => {
    const task = { ...evidence.task, faults: [], allowed_causes: ['api', 'store'] };
    const metrics = { ...evidence.metrics, columns: evidence.metrics.columns.map((_, i) => `column ${i}`) };
    const { cause_id, ranked } = diagnose(name, { ...evidence, task, metrics });
    expect(cause_id).toBe('store');
    expect(task.allowed_causes).toEqual(expect.arrayContaining(ranked));
  },
);

describe.each(['n-sigma', 'robust-scale', 'alert-count'])('%s', (name) => {
  const causeOf = (staging) => diagnose(name, stagedIncident(staging)).cause_id;

  test('answers none while the journeys meet their objectives', () => {
    expect(causeOf({ breached: false, metrics: { api: { cpu_cores: 1 } } })).toBe('none');
  });

  test('names the fault from a series that was constant, and is not misled by a tiny move in another', () => {
    const metrics = { web: { errors_per_s: 0.01 }, api: { gc_pause_ms_per_s: 300 } };
    expect(causeOf({ metrics })).toBe('api/gc-pauses');
  });

  test('ranks by its searched spreads, in which a filling disk outweighs a busy pool', () => {
    const metrics = { web: { pool_in_use: 40 }, store: { disk_used_ratio: 0.9 } };
    expect(causeOf({ metrics })).toMatch(/^store\//);
  });

  test('counts a fall only where low is bad', () => {
    expect(causeOf({ metrics: { web: { requests_per_s: 0, memory_mb: 0 }, store: { up: 0 } } })).toMatch(/^store\//);
  });
});

describe('trace-rule', () => {
  const blamed = (evidence) => diagnose('trace-rule', evidence).cause_id.split('/')[0];

  test.each([
    ['extra time inside a component, not the callers that wait for it', { api: { ownMs: 400 } }, 'api'],
    ['the callee of a slow link', { store: { linkMs: 400 } }, 'store'],
    ['the first error, not the callers that pass it on', { store: { code: 'INTERNAL' } }, 'store'],
    ['a callee that was never reached', { api: { code: 'UNAVAILABLE', unreached: true } }, 'api'],
    ['the caller that was not let in', { store: { code: 'UNAUTHENTICATED' } }, 'api'],
    ['the time behind a timeout', { api: { ownMs: 900 }, store: { code: 'DEADLINE_EXCEEDED' } }, 'api'],
  ])('blames %s, though the metrics point elsewhere', (_, hops, component) => {
    expect(blamed(stagedIncident({ hops: () => hops, metrics: { web: { cpu_cores: 9 } } }))).toBe(component);
  });

  test('goes below a caller that mostly fails without trying, but not for a stray error', () => {
    const tries = (every) => (second) => ({ [second % every ? 'api' : 'store']: { code: 'UNAVAILABLE' } });
    expect([4, 20].map((every) => blamed(stagedIncident({ hops: tries(every) })))).toEqual(['store', 'api']);
  });

  test('blames the consumer of a queue that turns messages away', () => {
    const staged = stagedIncident({ hops: () => ({ store: { code: 'RESOURCE_EXHAUSTED' } }) });
    staged.topology.components.find(({ name }) => name === 'store').kind = 'queue';
    staged.topology.calls.push({ from: 'store', to: 'reports' });
    expect(blamed(staged)).toBe('reports');
  });

  test('passes over time that a component always took', () => {
    const staged = stagedIncident({ hops: () => ({ store: { ownMs: 300 } }) });
    const slower = (span) =>
      span.span_id.startsWith('web-') ? { ...span, duration_ms: span.duration_ms + 900 } : span;
    expect(blamed({ ...staged, spans: staged.spans.map(slower) })).toBe('store');
  });

  test('answers none while the journeys meet their objectives', () => {
    expect(blamed(stagedIncident({ breached: false, hops: () => ({ api: { ownMs: 400 } }) }))).toBe('none');
  });

  test('gives an allowed cause where there are no traces, or a span is its own parent', () => {
    const staged = stagedIncident({ hops: () => ({ store: { code: 'INTERNAL' } }) });
    const looped = staged.spans.map((span) => ({ ...span, span_id: 'a', parent_span_id: span.parent_span_id && 'a' }));
    for (const spans of [[], looped])
      expect(staged.task.allowed_causes).toContain(diagnose('trace-rule', { ...staged, spans }).cause_id);
  });
});
