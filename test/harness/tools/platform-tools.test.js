import { expect, test } from 'vitest';
import { platformCase } from '../../../bench/platform-case.js';
import { logPattern } from '../../../contract/log-pattern.js';
import { otlpDocuments } from '../../../exporter/otlp-documents.js';
import { TOOL_LIST, toolListOf } from '../../../harness/tools/tool-list.js';
import { Toolbox } from '../../../harness/tools/toolbox.js';

const { evidence } = await platformCase('blocked-scale-up');
const call = (name, input) => new Toolbox(evidence).call(name, input);
const lines = (name, input) => call(name, input).output.split('\n').slice(1);

test('only a case on a platform has the further tools', () => {
  expect(toolListOf({})).toBe(TOOL_LIST);
  expect(toolListOf(evidence.task)).toHaveLength(TOOL_LIST.length + 5);
  const plain = new Toolbox({ ...evidence, task: { ...evidence.task, alert: undefined } });
  expect(plain.call('list_series').output).toContain('unknown tool');
});

test('series are found by name and label, and a counter is shown as its rate', () => {
  expect(lines('list_series', { pattern: 'cpu_usage' })).toEqual([expect.stringContaining('node=node-1|')]);
  const [line] = lines('query_series', {
    name: 'http_server_request_duration_seconds_count',
    labels: { job: 'gate.*' },
    by: ['job'],
    to: new Date(Date.parse(evidence.task.window.start) + 45_000).toISOString(),
    points: 1,
  });
  expect(Number(/^\{job="gateway"\}: (.*)$/.exec(line)[1]) / 12).toBeCloseTo(1, 0);
  expect(call('query_series', { name: 'kube_pod_inf' }).output).toContain('Did you mean "kube_pod_info"');
});

test("a series that is born with its first error shows that error, and a counter's own values can be asked for", () => {
  const [first, second, third] = new Set(evidence.metrics.rows.map(({ time }) => Date.parse(time)));
  const born = { name: 'errors_total', labels: { pod: 'a' }, timesMs: [second, third], values: [3, 3] };
  const tools = new Toolbox({ ...evidence, series: [{ name: 'errors', type: 'counter', series: [born] }] });
  const ask = (more) => tools.call('query_series', { name: 'errors_total', ...more }).output;
  expect(ask()).toContain(`{pod="a"}: ${3000 / (second - first)} 0`);
  expect(ask({ raw: true })).toContain('{pod="a"}: 3 3');
  expect(ask({ by: ['pd'] })).toContain('Did you mean "pod"');
});

test("a node's pods are listed under it", () => {
  const pods = lines('list_objects', { kind: 'Pod', component: 'node-1' });
  expect(pods.length).toBeGreaterThan(0);
  for (const pod of pods) expect(pod).toContain('on node-1');
});

test('an object is shown as it was, or by what changed in it', () => {
  const scaler = { kind: 'horizontalpodautoscaler', name: 'gateway' };
  expect(lines('get_object', scaler)).toContain('  maxReplicas: 1');
  expect(lines('get_object', { ...scaler, at: evidence.task.window.start })).toContain('  maxReplicas: 6');
  expect(call('get_object', { ...scaler, history: true }).output).toMatch(/spec.maxReplicas: \d -> 1/);
  expect(call('list_objects', { kind: 'Pod', component: 'gateway' }).output).toMatch(
    /Pod gateway-\S+, on node-\d, created .*deleted/,
  );
  expect(call('get_object', { kind: 'Deploymnt', name: 'x' }).output).toContain('Did you mean "Deployment"');
});

test('events are listed for a component', () => {
  expect(lines('list_events', { component: 'gateway', pattern: 'rescale' }).at(-1)).toContain(
    'Normal SuccessfulRescale HorizontalPodAutoscaler/gateway: New size: 1',
  );
});

test('spans are found by their attributes', () => {
  const groups = lines('group_spans', { attributes: { 'db.system.name': 'redis' } });
  expect(groups.length).toBeGreaterThan(0);
  for (const group of groups) expect(group).toContain('-> menu-cache');
});

test('an export to OTLP has the attributes, exceptions, diffs and objects', async () => {
  const text = JSON.stringify(otlpDocuments((await platformCase('mixed-versions')).evidence, {}, 0n));
  for (const key of ['db.query.text', 'exception.type', 'change.diff', 'k8s.object.kind'])
    expect(text).toContain(`"key":"${key}"`);
});

test.each([
  ['at Cart.add(Cart.java:41)', 'at Cart.add(Cart.java:97)', false],
  ['{"caller":"client/client.go:88"}', '{"caller":"client/client.go:120"}', false],
  ['File "/app/a.py", line 12, in run', 'File "/app/a.py", line 13, in run', false],
  ['File \\"/app/a.py\\", line 12', 'File \\"/app/a.py\\", line 13', false],
  ['503 UO "okhttp/4.12.0" "www"', '503 UO "Mozilla/5.0 (X11; Linux)" "www"', true],
  ['{"msg":"paid"}', '{"msg":"refunded"}', false],
  ['got order {"name":"pear","tags":["a"]} in 3 ms', 'got order {"name":"fig"} in 41 ms', true],
  ['failed payload="pear, ripe" code=7', 'failed payload="fig" code=12', true],
  ["SELECT * FROM t WHERE name = 'pear'", "SELECT * FROM t WHERE name = 'fig'", true],
  ['user 0a1b2c3d-aaaa-4bbb-accc-0123456789ab', 'user ffffffff-dead-4eef-afff-ba9876543210', true],
  ['pod="prod/cart-6pzfxstr-skmrj"', 'pod="prod/cart-wnchs6n8-zz665"', true],
])('%s and %s are grouped together: %s', (one, other, together) => {
  expect(logPattern(one) === logPattern(other)).toBe(together);
});
