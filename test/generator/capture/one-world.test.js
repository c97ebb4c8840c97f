import { expect, test } from 'vitest';
import { catalog, platformCase } from '../../../bench/platform-case.js';

const SOME = ['mixed-versions', 'oversized-file', 'wrong-selector', 'lost-node', 'tight-probe', 'network-policy'];
const faults = process.env.FAULTBED_SWEEPS ? catalog.faults.map(({ id }) => id) : SOME;

function indexOf({ objects, series, metrics }) {
  const states = (kind, name) =>
    objects.filter(({ object }) => object.kind === kind && object.metadata.name === (name ?? object.metadata.name));
  const all = series.flatMap((family) => family.series);
  return {
    states,
    /** An object as it was at a time. */
    at: (kind, name, time) => states(kind, name).findLast((state) => state.time <= time)?.object,
    named: (name) => all.filter((one) => one.name === name),
    cell: (row, column) => row.values[metrics.columns.indexOf(column)],
  };
}

const valueAt = ({ timesMs, values }, timeMs) => values[timesMs.indexOf(timeMs)];
const total = (series, timeMs) => series.reduce((sum, one) => sum + (valueAt(one, timeMs) ?? 0), 0);

test.each(faults)('with %s, every file tells of the same world', async (fault) => {
  const { evidence, scenario } = await platformCase(fault);
  const { states, at, named, cell } = indexOf(evidence);
  const pods = new Map(states('Pod').map(({ object }) => [object.metadata.name, object]));
  const imageOf = (pod) => pods.get(pod).spec.containers[0].image;

  for (const { attributes = {} } of evidence.spans.filter((span) => span.attributes?.['k8s.pod.name'])) {
    const pod = attributes['k8s.pod.name'];
    expect(states('Pod', pod).map(({ object }) => object.spec.nodeName)).toContain(attributes['k8s.node.name']);
    if (/:v/.test(imageOf(pod))) expect(imageOf(pod).split(':v')[1]).toBe(attributes['service.version']);
  }

  for (const { component, time, summary } of evidence.changes.filter(({ kind }) => kind === 'deploy')) {
    const template = at('Deployment', component, time)?.spec.template;
    if (template) expect(summary).toContain(template.spec.containers[0].image.split(':')[1]);
  }

  const jobsWith = (...names) => names.flatMap(named).map(({ labels }) => labels.job);
  // Lines are dated by the pod's own clock.
  const starts = states('Event').filter(({ object }) => object.reason === 'Started' && fault !== 'clock-skew');
  for (const { time, object } of starts) {
    const pod = object.involvedObject.name;
    const near = evidence.logs.filter(
      (line) => line.instance === pod && Math.abs(Date.parse(line.time) - Date.parse(time)) <= 1001,
    );
    const isProxy = jobsWith('nginx_http_requests_total', 'envoy_http_downstream_rq_total').includes(
      object.metadata.labels.app,
    );
    const version = isProxy ? 'start' : (imageOf(pod).split(':v')[1] ?? '');
    expect(
      near.some(({ message }) => message.includes(version)),
      `${pod} at ${time}`,
    ).toBe(true);
  }

  const spanIds = new Set(evidence.spans.map(({ span_id }) => span_id));
  const traced = new Set(evidence.spans.flatMap((span) => (span.peer ? [] : `${span.trace_id} ${span.instance}`)));
  for (const { trace_id, instance, message } of evidence.logs) {
    const [, spanId] = /span_?id\W+(\w{16})/i.exec(message) ?? [];
    if (spanId && traced.has(`${trace_id} ${instance}`)) expect(spanIds.has(spanId), message).toBe(true);
  }

  const restarts = named('kube_pod_container_status_restarts_total');
  const memory = named('container_memory_working_set_bytes');
  const served = [
    'http_server_request_duration_seconds',
    'rpc_server_duration_milliseconds',
    'messaging_process_duration_seconds',
  ].flatMap((name) => named(`${name}_count`));
  const before = new Map();
  for (const row of evidence.metrics.rows.filter(({ instance }) => pods.has(instance))) {
    const { instance, time } = row;
    const [timeMs, own] = [Date.parse(time), (series) => series.filter(({ labels }) => labels.pod === instance)];
    const { status } = at('Pod', instance, time);
    const was = before.get(instance);
    before.set(instance, row);
    expect(status.conditions[1].status === 'True', `${instance} at ${time}`).toBe(cell(row, 'ready') === 1);
    if (cell(row, 'restarts_total') === null) continue;
    expect(status.containerStatuses[0].restartCount).toBe(cell(row, 'restarts_total'));
    expect(total(own(restarts), timeMs)).toBe(cell(row, 'restarts_total'));
    expect(total(own(memory), timeMs) / 2 ** 20).toBeCloseTo(cell(row, 'memory_mb') ?? 0, 3);
    if (own(served).length === 0 || !was || cell(was, 'up') + cell(row, 'up') < 2) continue;
    const [count, earlier] = [timeMs, Date.parse(was.time)].map((ms) => total(own(served), ms));
    const restarted = cell(row, 'restarts_total') > cell(was, 'restarts_total');
    const perS = (1e6 * (restarted ? count : count - earlier)) / scenario.scrapeEveryUs;
    expect(Math.abs(perS - cell(row, 'requests_per_s'))).toBeLessThanOrEqual(0.01 * perS);
  }

  for (const { time, object } of states('Endpoints')) {
    const [[label, value]] = Object.entries(at('Service', object.metadata.name, time).spec.selector);
    for (const { targetRef, ip } of object.subsets[0]?.addresses ?? []) {
      const { metadata, status } = at('Pod', targetRef.name, time);
      expect([metadata.labels[label], status.podIP]).toEqual([value, ip]);
    }
  }

  for (const { attributes, events, peer } of evidence.spans) {
    if (!peer || !events || !attributes['http.request.method']) continue;
    const said = /(?:status(?: code)? |^)([45]\d\d)\b/.exec(events[0].attributes['exception.message'])?.[1];
    const sent = attributes['http.response.status_code'];
    if (said) expect(sent, events[0].attributes['exception.message']).toBe(Number(said));
    if (/refused|reset/i.test(events[0].attributes['exception.message'])) expect(sent).toBeUndefined();
  }

  const kinds = new Map(evidence.topology.components.map(({ name, kind }) => [name, kind]));
  expect(evidence.spans.filter(({ component }) => ['database', 'cache'].includes(kinds.get(component)))).toEqual([]);
});

test("a harmful change's value is in its diff, its pods' probes and their events", async () => {
  const { evidence, scenario } = await platformCase('tight-probe');
  const { diff } = evidence.changes.find(({ id }) => id === scenario.injection.change);
  const ms = Math.round(scenario.injection.params.timeout_ms);
  expect(diff).toContain(`probe.timeout_ms: 1000 -> ${ms}`);
  const text = JSON.stringify(evidence.objects);
  expect([text.includes(`"-timeout=${ms}ms"`), text.includes(`within ${ms}ms`)]).toEqual([true, true]);
});

test('a pod that runs out of memory is OOMKilled, and its counters start again', async () => {
  const { evidence } = await platformCase('oversized-file');
  const { named, states } = indexOf(evidence);
  const killed = named('kube_pod_container_status_last_terminated_reason').filter(
    ({ labels, values }) => labels.reason === 'OOMKilled' && values.includes(1),
  );
  expect(killed.length).toBeGreaterThan(0);
  expect(JSON.stringify(states('Pod', killed[0].labels.pod))).toContain('"reason":"OOMKilled","exitCode":137');
});

test('a spec can keep more of the bad traces, and the same good ones', async () => {
  const roots = async (window) =>
    (await platformCase('network-policy', { window })).evidence.spans.filter(({ component }) => component === 'users');
  const [even, favoured] = [await roots({}), await roots({ bad_trace_share: 0.5 })];
  const failed = (spans) => spans.filter(({ status }) => status === 'error').length;
  const quick = (spans) => spans.filter(({ status, duration_ms }) => status === 'ok' && duration_ms < 300);
  expect(failed(favoured)).toBeGreaterThan(3 * failed(even));
  expect(quick(favoured)).toEqual(quick(even));
});
