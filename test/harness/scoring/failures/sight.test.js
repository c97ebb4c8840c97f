import { expect, test } from 'vitest';
import { seriesOf } from '../../../../contract/metrics.js';
import { storeCaseFiles } from '../../../../contract/testbed-writer.js';
import { evidenceDigest } from '../../../../harness/model/digest.js';
import { asksFor } from '../../../../harness/scoring/failures/scraped-names.js';
import { sightsOf } from '../../../../harness/scoring/failures/sight.js';
import { ToldCase } from '../../../../harness/scoring/failures/told-case.js';
import { grafanaApi } from '../../../../harness/serving/grafana-api.js';
import { kubernetesApi } from '../../../../harness/serving/kubernetes/kubernetes-api.js';
import { lokiApi } from '../../../../harness/serving/loki/loki-api.js';
import { jaegerApi } from '../../../../harness/serving/traces/jaeger-api.js';
import { tempoApi } from '../../../../harness/serving/traces/tempo-api.js';
import { TraceStore } from '../../../../harness/serving/traces/trace-store.js';
import { clip } from '../../../../harness/tools/paging.js';
import { Toolbox } from '../../../../harness/tools/toolbox.js';
import { listening, movedCase } from '../../../fixtures/served-case.js';
import { workspace } from '../../../fixtures/workspace.js';

const at = workspace();
// The agent sees the case moved in time, as it does where it is served.
const { files, stored, evidence, clock } = await movedCase('crash-loop');
storeCaseFiles(at('testbed'), 'public', 'case', files);
const testbed = { evidence: () => stored, caseDir: () => at('testbed/public/cases/case') };
const [startMs, endMs] = [stored.task.window.start, stored.task.window.end].map(Date.parse);
const onsetMs = (startMs + endMs) / 2;
const moved_s = (Date.parse(evidence.task.window.start) - startMs) / 1000;
const early = new Date(startMs + 1000 * moved_s + 20_000).toISOString();

const restarted = stored.metrics.columns.indexOf('restarts_total');
const { component: cause } = stored.metrics.rows.find(({ values }) => values[restarted] > 0);
const span = stored.spans.findLast(({ status, peer }) => status === 'error' && peer === cause);
const line = stored.logs.findLast(
  ({ level, component, attributes }) => level !== 'info' && component === cause && !attributes?.source,
);
const [change] = stored.changes;
const other = stored.logs.find(({ component }) => ![cause, span.component, line.component].includes(component));
const contains = /[a-z]+( [a-z]+){2,}/i.exec(line.message)[0];
const LINKS = {
  metric: [cause, { component: cause, metric: 'restarts_total' }],
  log: [line.component, { component: line.component, contains }],
  span: [span.component, { trace_id: span.trace_id, span_id: span.span_id }],
  change: [change.component, { component: change.component, time: change.time }],
};
const chain = Object.entries(LINKS).map(([kind, [entity, cited]]) => ({
  entity,
  role: 'passage',
  citations: [{ kind, ...cited }],
}));
const told = new ToldCase(testbed, 'case', { chain }, onsetMs);

function sights(transcript, agent = { kind: 'model' }, protocol = {}) {
  const links = sightsOf(transcript && { transcript, input: { moved_s } }, { agent, protocol }, told);
  return Object.fromEntries(Object.keys(LINKS).map((kind, i) => [kind, links[i].sight]));
}
const all = (sight) => Object.fromEntries(Object.keys(LINKS).map((kind) => [kind, sight]));
const toolbox = new Toolbox(evidence);
const call = (name, input) => toolbox.call(name, input);
const RESTARTS = 'kube_pod_container_status_restarts_total';

test.each([
  ['metric', 'shown', 'query_metrics', { metric: 'restarts_total', component: cause }],
  ['metric', 'shown', 'query_metrics', { metric: 'restarts_total' }],
  ['metric', 'shown', 'query_series', { name: RESTARTS }],
  ['metric', 'shown', 'query_series', { name: RESTARTS, labels: { container: cause }, by: ['namespace'] }],
  ['metric', 'nearby', 'query_series', { name: 'container_memory_rss', labels: { pod: `${cause}-.*` } }],
  ['metric', 'nearby', 'query_metrics', { metric: 'memory_mb', component: cause }],
  ['metric', 'nearby', 'query_metrics', { metric: 'restarts_total', component: cause, to: early }],
  ['metric', 'unseen', 'query_metrics', { component: other.component }],
  ['metric', 'unseen', 'query_metrics', { metric: 'misspelt', component: cause }],
  ['log', 'shown', 'search_logs', { pattern: contains, trace_id: line.trace_id, component: line.component }],
  ['log', 'shown', 'group_logs', { level: 'warn', component: line.component }],
  ['log', 'nearby', 'search_logs', { component: line.component, to: early }],
  ['log', 'unseen', 'search_logs', { component: other.component }],
  ['span', 'shown', 'get_trace', { trace_id: span.trace_id }],
  ['span', 'shown', 'find_traces', { errors_only: true, peer: cause, component: span.component }],
  ['span', 'shown', 'group_spans', { peer: cause }],
  ['span', 'nearby', 'group_spans', { component: span.component, to: early }],
  ['change', 'shown', 'list_changes', {}],
  ['change', 'unseen', 'list_changes', { from: evidence.task.window.end }],
])('a cited %s is %s after %s %j', (kind, sight, name, input) => {
  expect(sights([call(name, input)])[kind]).toBe(sight);
});

test('a trace in which the cited operation went well does not show it', () => {
  const spoilt = new Set(stored.spans.flatMap(({ status, trace_id }) => (status === 'error' ? trace_id : [])));
  const { trace_id } = stored.spans.find(
    (one) => one.name === span.name && one.component === span.component && !spoilt.has(one.trace_id),
  );
  expect(sights([call('get_trace', { trace_id })]).span).toBe('unseen');
});

test('the change log alone does not show a link that also cites a signal', () => {
  const citations = [chain[3].citations, chain[0].citations].flat();
  const carried = new ToldCase(testbed, 'case', { chain: [{ entity: cause, citations }] }, onsetMs);
  expect(sightsOf({ transcript: [call('list_changes')] }, { agent: { kind: 'model' } }, carried)[0].sight).toBe(
    'nearby',
  );
});

test('replies that list every entity show nothing', () => {
  const listings = [call('describe_case'), call('get_topology'), call('list_metrics', { component: cause })];
  expect(sights([...listings, call('list_objects'), call('list_series')])).toEqual(all('unseen'));
});

test('the digest shows what it has room for', () => {
  const prompt = (text) => sights([{ type: 'message', role: 'user', text }], { kind: 'model', scaffold: 'digest' });
  const digest = evidenceDigest(evidence);
  const [component, , metric] = digest.split('## Metrics')[1].split('\n')[1].split(/:? /);
  const topMover = { chain: [{ entity: component, citations: [{ kind: 'metric', component, metric }] }] };
  const attempt = { transcript: [{ type: 'message', role: 'user', text: digest }] };
  const run = { agent: { kind: 'model', scaffold: 'digest' } };
  expect(sightsOf(attempt, run, new ToldCase(testbed, 'case', topMover, onsetMs))[0].sight).toBe('shown');
  expect(prompt(digest).change).toBe('shown');
  expect(prompt(digest.split('## Metrics')[0])).toEqual(all('unseen'));
});

test('what an agent that could read the files did not ask for is unknown, unless it kept to the tools', () => {
  const [program, asked] = [{ kind: 'command' }, call('list_changes')];
  const grep = { type: 'tool', name: 'grep', output: '12 lines' };
  expect(sights([], { kind: 'built-in' })).toEqual(all('unknown'));
  expect(sights(undefined)).toEqual(all('unknown'));
  expect(sights([call('describe_case')], program)).toEqual(all('unknown'));
  expect(sights([asked, grep], program)).toEqual({ ...all('unknown'), change: 'shown' });
  expect(sights([asked], program)).toEqual({ ...all('unseen'), change: 'shown' });
});

test('in a live run, only what is in a file that was fetched is unknown', () => {
  const fetched = { type: 'tool', name: 'read_file', input: { file: 'logs.jsonl' }, output: '9 bytes.' };
  expect(sights([fetched], { kind: 'command' }, { live: true })).toEqual({ ...all('unseen'), log: 'unknown' });
});

const traces = new TraceStore(evidence);
const sources = { loki: lokiApi(evidence, clock), tempo: tempoApi(traces, clock), jaeger: jaegerApi(traces, clock) };
const apis = {
  ...sources,
  grafana: grafanaApi(sources, evidence.changes, clock),
  kubernetes: kubernetesApi(evidence, clock),
};
const servers = {};
for (const [name, api] of Object.entries(apis)) servers[name] = await listening(name, api);
const LOGS = '/loki/api/v1/query_range';
const own = `{app="${line.component}"}`;
const { namespace } = stored.objects.find(({ object }) => object.kind === 'Pod').object.metadata;
const PODS = `/api/v1/namespaces/${namespace}/pods`;

test.each([
  ['log', 'shown', 'loki', LOGS, { query: own }],
  ['log', 'shown', 'loki', LOGS, { query: `{namespace="${namespace}"} |= "${contains}"` }],
  ['log', 'shown', 'grafana', `/api/datasources/proxy/uid/loki${LOGS}`, { query: own }],
  ['log', 'shown', 'kubernetes', `${PODS}/${line.instance}/log`, { container: line.component, previous: true }],
  ['log', 'nearby', 'loki', LOGS, { query: `${own} |= "no such words"` }],
  ['log', 'shown', 'loki', LOGS, { query: `${own} |~ "${contains.replaceAll(' ', '.*')}" != "no such words"` }],
  ['log', 'nearby', 'loki', LOGS, { query: `${own} != "${contains}"` }],
  ['log', 'nearby', 'loki', LOGS, { query: `count_over_time(${own}[1m])` }],
  ['log', 'unseen', 'loki', LOGS, { query: `{app="${other.component}"}` }],
  ['log', 'unseen', 'loki', '/loki/api/v1/label/app/values', {}],
  ['log', 'unseen', 'kubernetes', PODS, {}],
  ['span', 'shown', 'tempo', `/api/traces/${span.trace_id}`, {}],
  ['span', 'shown', 'tempo', '/api/search', { q: `{resource.service.name="${span.component}" && status=error}` }],
  ['span', 'shown', 'jaeger', '/api/traces', { service: span.component }],
  ['span', 'unseen', 'jaeger', '/api/services', {}],
  ['change', 'shown', 'loki', LOGS, { query: '{job="change-log"}' }],
  ['change', 'shown', 'grafana', '/api/annotations', {}],
  ['change', 'unseen', 'grafana', '/api/annotations', { tags: 'no-such-tag' }],
])('a cited %s is %s after a query of %s at %s %j', async (kind, sight, api, path, params) => {
  expect((await servers[api].ask(path, params)).status).toBe(200);
  expect(sights([servers[api].asked.at(-1).event], { kind: 'command' })[kind]).toBe(sight);
});

const manyPods = Array(40).fill({ pod: other.instance });

test.each([
  ['shown', `sum(${RESTARTS}{pod=~"${cause}-.*"})`, [{}]],
  ['shown', `${RESTARTS} > 0`, [{ container: cause }]],
  ['shown', RESTARTS, manyPods],
  ['nearby', `container_memory_rss{container="${cause}"}`, [{ container: cause }]],
  ['nearby', `${RESTARTS}{container="${cause}"} > 99`, []],
  ['unseen', `${RESTARTS}{container="${other.component}"}`, manyPods],
  ['unseen', `sum(${RESTARTS})`, [{}]],
])('a cited metric is %s after the PromQL %s', (sight, query, labelSets) => {
  const output = clip(JSON.stringify({ data: { result: labelSets.map((metric) => ({ metric, value: [0, '1'] })) } }));
  const event = { type: 'tool', name: 'prometheus', input: { path: '/api/v1/query', query }, output };
  expect(sights([event], { kind: 'command' }).metric).toBe(sight);
});

test('each column that a case measures is told by some series that it scrapes', () => {
  const scraped = stored.series.flatMap(({ series }) => [...new Set(series.map(({ name }) => name))]);
  const measured = new Set(seriesOf(stored.metrics).map(({ metric }) => metric));
  expect([...measured].filter((metric) => !scraped.some((name) => asksFor(metric, name)))).toEqual([]);
});
