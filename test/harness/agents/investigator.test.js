import { expect, test } from 'vitest';
import { answerSchema } from '../../../contract/answer.js';
import { findBreaches } from '../../../harness/agents/built-in/breach.js';
import { investigator } from '../../../harness/agents/built-in/investigator/investigator.js';
import { checkCitation } from '../../../harness/scoring/citations.js';
import { at, ONSET_S, stagedIncident } from '../../fixtures/staged-incident.js';

const diagnose = (evidence) => answerSchema.parse(investigator.diagnose(evidence, { repeat: 0, priors: {} }));
const causeOf = (staging) => diagnose(stagedIncident(staging)).cause_id;

const SLOW = { latency_p95_ms: 500 };
const BUSY = { cpu_cores: 1, cpu_throttled_ratio: 0.5 };
const slowStore = {
  hops: () => ({ store: { ownMs: 450 } }),
  metrics: { web: SLOW, api: SLOW, store: { ...SLOW, cpu_cores: 0.2 } },
};

test('a breach is dated from the journeys, not from the report', () => {
  const { task, metrics } = stagedIncident({});
  expect(findBreaches(task, metrics).map(({ onsetMs }) => onsetMs)).toEqual([Date.parse(at(ONSET_S))]);
});

test('a loud anomaly that breaches no objective is no fault', () => {
  expect(causeOf({ breached: false, metrics: { api: BUSY } })).toBe('none');
});

test('slow requests are followed past louder victims and bystanders', () => {
  const metrics = { ...slowStore.metrics, api: { ...SLOW, ...BUSY }, reports: BUSY };
  expect(causeOf({ ...slowStore, metrics })).toBe('store/slow-query');
});

test('the same trail gives another fault when the component shows something else', () => {
  expect(causeOf({ ...slowStore, metrics: { ...slowStore.metrics, store: SLOW } })).toBe('store/lock-contention');
});

test('time lost on a link is delay if every call loses it, and loss if some do', () => {
  const late = (every) => ({ hops: (second) => (second % every ? {} : { store: { linkMs: 400 } }) });
  expect([causeOf(late(1)), causeOf(late(3))]).toEqual(['store/network-delay', 'store/packet-loss']);
});

test('an unanswered call blames the callee, unless the caller hardly waited', () => {
  const waited = (linkMs) => ({
    hops: () => ({ api: { unreached: true, linkMs, code: linkMs > 100 ? 'DEADLINE_EXCEEDED' : 'UNAVAILABLE' } }),
  });
  expect(causeOf(waited(1000))).toBe('api/network-partition');
  const logs = [{ component: 'web', peer: 'api', message: 'call to api failed: getaddrinfo EAI_AGAIN' }];
  expect(causeOf({ ...waited(1), logs })).toBe('web/dns-failure');
});

test("failing calls off the users' path are not taken for the cause", () => {
  const logs = [{ component: 'reports', peer: 'store', message: 'call to store failed: getaddrinfo EAI_AGAIN' }];
  const evidence = stagedIncident({ ...slowStore, logs });
  evidence.topology.calls.push({ from: 'reports', to: 'store' });
  expect(diagnose(evidence).cause_id).toBe('store/slow-query');
});

test('errors of background chores are not taken for the cause', () => {
  const logs = [{ component: 'api', message: 'could not upload the audit file: TypeError: id is undefined' }];
  const changes = [{ time: at(ONSET_S - 2), component: 'api', kind: 'deploy', summary: 'Deployed v2' }];
  expect(causeOf({ ...slowStore, logs, changes })).toBe('store/slow-query');
});

test('a trail goes on below a component that records no spans', () => {
  const evidence = stagedIncident({ hops: () => ({ store: { ownMs: 450 } }), metrics: { store: { cpu_cores: 0.2 } } });
  const spans = evidence.spans.filter(({ component }) => component !== 'api');
  expect(diagnose({ ...evidence, spans }).cause_id).toBe('store/slow-query');
});

test('with no traces, the deepest slow component is found from metrics', () => {
  expect(diagnose({ ...stagedIncident(slowStore), spans: [] }).cause_id).toBe('store/slow-query');
});

test('the answer is ranked, explained, and cites evidence that exists', () => {
  const evidence = stagedIncident({
    hops: () => ({ api: { code: 'INTERNAL' } }),
    metrics: { api: { errors_per_s: 10 } },
    logs: [{ component: 'api', trace_id: 't70', message: 'unhandled error in get: TypeError at line 12' }],
    changes: [{ time: at(ONSET_S - 2), component: 'api', kind: 'deploy', summary: 'Deployed v2' }],
  });
  const { ranked, explanation, citations } = diagnose(evidence);
  expect(ranked[0]).toBe('api/input-exception');
  expect(explanation).toContain('errors_per_s went from 0 to');
  expect(citations.map(({ kind }) => kind)).toEqual(['span', 'metric', 'log', 'change']);
  expect(citations.filter((citation) => !checkCitation(citation, evidence).exists)).toEqual([]);
});

test('confidence is low when the trails end where no known fault fits', () => {
  expect(diagnose(stagedIncident(slowStore)).confidence).toBeGreaterThan(0.8);
  const { cause_id, confidence } = diagnose(stagedIncident({ hops: () => ({ api: { ownMs: 450 } }) }));
  expect(cause_id).toMatch(/^api\//);
  expect(confidence).toBeLessThan(0.2);
});

test('a fault from another catalog is named where the trails end and no known fault fits', () => {
  const evidence = stagedIncident({ hops: () => ({ api: { ownMs: 450 } }) });
  evidence.task.faults.push({ id: 'slow-disk', category: 'any', description: '', blame: '' });
  evidence.task.allowed_causes.push('web/slow-disk', 'api/slow-disk');
  expect(diagnose(evidence).cause_id).toBe('api/slow-disk');
});

test('a collected case with its own columns and no traces blames the callee that explains its callers', () => {
  const evidence = stagedIncident({
    metrics: { web: { latency_p95_ms: 900 }, api: { latency_p95_ms: 700 }, store: SLOW },
  });
  const task = { ...evidence.task, objectives: [], faults: [], allowed_causes: ['web', 'api', 'store'] };
  const metrics = { ...evidence.metrics, columns: evidence.metrics.columns.map((_, i) => `column ${i}`) };
  expect(diagnose({ ...evidence, task, metrics, spans: [] }).cause_id).toBe('store');
});

test('empty evidence still gets an allowed cause, with no confidence', () => {
  const evidence = stagedIncident({});
  const task = { ...evidence.task, objectives: [], faults: [], allowed_causes: ['web', 'api'] };
  const answer = diagnose({ ...evidence, task, metrics: { columns: [], rows: [] }, spans: [] });
  expect(answer).toMatchObject({ cause_id: 'web', confidence: 0 });
});
