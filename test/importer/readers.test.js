import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { seriesOf } from '../../contract/metrics.js';
import { incidentImporter, START_S } from '../fixtures/incident-files.js';
import { needs, PUBLIC_DATA, testWith } from '../fixtures/needs.js';
import { workspace } from '../fixtures/workspace.js';

const importing = incidentImporter(workspace());
const valuesOf = ({ metrics }) =>
  Object.fromEntries(seriesOf(metrics).map((s) => [`${s.component} ${s.metric}`, s.values]));
const resource = (name) => ({ attributes: [{ key: 'service.name', value: { stringValue: name } }] });
const ns = (seconds, nanoseconds = 0) => String(BigInt(START_S + seconds) * 10n ** 9n + BigInt(nanoseconds));
const span = (spanId, parentSpanId) => ({
  traceId: 'AB'.repeat(16),
  spanId,
  parentSpanId,
  name: 'get',
  startTimeUnixNano: ns(1, 123456789),
  endTimeUnixNano: ns(2),
});
const traces = (name, ...spans) => ({ resourceSpans: [{ resource: resource(name), scopeSpans: [{ spans }] }] });
const [web, api] = [traces('web', span('01')), traces('api', span('02', '01'), span('03', '02'))];

test.each([
  ['one document a line', `${JSON.stringify(api)}\r\n${JSON.stringify(web)}\r\n`],
  ['one document', { resourceSpans: [...api.resourceSpans, ...web.resourceSpans] }],
  ['documents end to end', JSON.stringify(api, null, 2) + JSON.stringify(web, null, 2)],
  ['times as bare numbers', `${JSON.stringify(api)}\n${JSON.stringify(web)}`.replace(/"(\d{19})"/g, '$1')],
  ['bare numbers in one document', JSON.stringify([api, web], null, 1).replace(/"(\d{19})"/g, '$1')],
  [
    'each resource after its spans',
    { resourceSpans: [api, web].map(({ resourceSpans: [{ resource, scopeSpans }] }) => ({ scopeSpans, resource })) },
  ],
])('OTLP with %s gives exact spans and their topology', async (_, content) => {
  const { evidence, summary } = await importing({ 't.json': content });
  expect(summary.rows).toMatchObject({ kept: 3, unread: 0 });
  expect(evidence.spans.map(({ component }) => component)).toEqual(['api', 'api', 'web']);
  expect(evidence.spans[0]).toMatchObject({
    trace_id: 'ab'.repeat(16),
    start: '2026-03-02T10:00:01.123456789Z',
    duration_ms: 876.543211,
  });
  expect(evidence.topology.calls).toEqual([{ from: 'web', to: 'api' }]);
});

test('a torn line of the Collector costs only that line, but a cut-off document is refused', async () => {
  const lines = [web, api].map((document) => JSON.stringify(document));
  const { summary } = await importing({ 't.jsonl.gz': gzipSync([lines[0].slice(0, 40), ...lines].join('\n')) });
  expect(summary.rows).toMatchObject({
    kept: 3,
    unread: 1,
    unread_rows: [{ at: '1', reason: 'it is not valid JSON' }],
  });
  await expect(importing({ 't.json': JSON.stringify(api, null, 1).slice(0, -30) })).rejects.toThrow(/cut off/);
});

test("OTLP's running totals get the rate, mean and percentiles of each interval", async () => {
  const point = (seconds, count, sum, bucketCounts) => ({
    timeUnixNano: ns(seconds),
    count,
    sum,
    bucketCounts,
    explicitBounds: [10, 110],
  });
  const metrics = [
    {
      name: 'calls',
      sum: {
        aggregationTemporality: 2,
        isMonotonic: true,
        dataPoints: [
          [0, 100],
          [10, 150],
          [20, 5],
        ].map(([s, n]) => ({ timeUnixNano: ns(s), asInt: String(n) })),
      },
    },
    {
      name: 'took',
      histogram: {
        aggregationTemporality: 2,
        dataPoints: [point(0, 100, 500, [100, 0, 0]), point(10, 110, 1100, [100, 10, 0])],
      },
    },
  ];
  const { evidence } = await importing({
    'm.json': { resourceMetrics: [{ resource: resource('api'), scopeMetrics: [{ metrics }] }] },
  });
  expect(valuesOf(evidence)).toMatchObject({
    'api calls': [100, 150, 5],
    'api calls.per_s': [5],
    'api took.mean': [60],
    'api took.p50': [60],
    'api took.p95': [105],
  });
});

test("Prometheus's labels name the component, the instance and the series, and a failed query is refused", async () => {
  const series = (code, value) => ({
    metric: { __name__: 'hits', job: 'k8s', service: 'api', pod: 'api-1', code },
    values: [
      [START_S + 0.5, value],
      [START_S + 60, 'NaN'],
    ],
  });
  const reply = {
    status: 'success',
    data: { resultType: 'matrix', result: [series('200', '9'), series('500', '1e-1')] },
  };
  expect((await importing({ 'q.json': reply })).evidence.metrics).toEqual({
    columns: ['hits{code=200;job=k8s}', 'hits{code=500;job=k8s}'],
    rows: [{ time: '2026-03-02T10:00:00.500Z', component: 'api', instance: 'api-1', values: [9, 0.1] }],
  });
  await expect(
    importing({ 'q.json': { status: 'error', errorType: 'bad_data', error: 'parse error' } }),
  ).rejects.toThrow(/failed query \(parse error\)/);
});

test.each([
  ['clean', 'time,component,cpu\n2026-03-02T10:01:00Z,api,0.5\n2026-03-02T10:02:00Z,api,1234\n'],
  [
    'a European spreadsheet',
    '\uFEFFExport of 2 March;;\r\n;;\r\nTime;Service;cpu;\r\n02.03.2026 11:01;api;0,5;\r\n;;\r\n02.03.2026 11:02;api;1.234;\r\n',
  ],
  ['grouped thousands', `Timestamp, Component, cpu\n${START_S + 60}, api, 0.5\n${START_S + 120}000, api,"1,234"\n`],
  ['a row a value', `time\tcomponent\tmetric\tvalue\n${START_S + 120}\tapi\tcpu\t1234\n${START_S + 60}\tapi\tcpu\t.5`],
])('a metrics CSV as %s gives the same series', async (_, content) => {
  const { evidence, summary } = await importing({ 'm.csv': content }, { time_zone: 'Europe/Berlin' });
  expect(summary.rows.unread).toBe(0);
  expect(seriesOf(evidence.metrics)).toEqual([
    {
      component: 'api',
      instance: 'api',
      metric: 'cpu',
      timesMs: [60, 120].map((s) => (START_S + s) * 1000),
      values: [0.5, 1234],
    },
  ]);
});

test('a number with two readings is refused', async () => {
  await expect(importing({ 'm.csv': `time;component;cpu\n${START_S};api;1,234\n` })).rejects.toThrow(
    /m\.csv:2 \(cpu\): "1,234" can be read in two ways/,
  );
});

test('logs keep their stack traces, levels and further fields, in time order', async () => {
  const files = {
    'a.log':
      '[2026-03-02 10:00:05,250 +0000] \x1b[31mERROR\x1b[0m failed \njava.io.IOException: closed\n\tat A.b(A.java:1)\n??\n10.0.0.1 - - [02/Mar/2026:10:00:01 +0000] "GET /error" 200\n',
    'b.log': `{"@timestamp":${ns(3, 1)},"level":40,"service":{"name":"web"},"msg":"slow","http":{"status":200}}\n`,
  };
  const { evidence, summary } = await importing(files, { files: [{ path: 'a.log', component: 'api' }, 'b.log'] });
  expect(evidence.logs).toMatchObject([
    { time: '2026-03-02T10:00:01.000Z', level: 'unknown' },
    {
      time: '2026-03-02T10:00:03.000000001Z',
      component: 'web',
      level: 'warn',
      message: 'slow',
      attributes: { 'http.status': 200 },
    },
    { level: 'error', message: 'ERROR failed\njava.io.IOException: closed\n\tat A.b(A.java:1)' },
  ]);
  expect(summary.rows.unread_rows).toMatchObject([{ at: '4', reason: 'it has no date and time' }]);
});

const sample = (name) =>
  importing(
    { 'f.json': readFileSync(join(PUBLIC_DATA, 'formats', name)) },
    { window: { start: '2017-01-01T00:00Z', end: '2025-01-01T00:00Z' } },
  );

testWith(needs.data())('the official OTLP examples are read whole', async () => {
  const [trace, logs, metrics] = await Promise.all(
    ['trace', 'logs', 'metrics'].map((name) => sample(`otlp/${name}.json`)),
  );
  expect([trace, logs, metrics].map(({ summary }) => [summary.rows.kept, summary.rows.unread])).toEqual([
    [1, 0],
    [1, 0],
    [4, 0],
  ]);
  expect(trace.evidence.spans).toMatchObject([{ span_id: 'eee19b7ec3c1b174', kind: 'server', duration_ms: 1000 }]);
  expect(logs.evidence.logs).toMatchObject([
    { level: 'info', attributes: { 'int.attribute': 10, 'map.attribute.some.map.key': 'some value' } },
  ]);
  expect(valuesOf(metrics.evidence)['my.service my.gauge{my.gauge.attr=some value}']).toEqual([10]);
});

testWith(needs.data())("Jaeger's export gives the same spans as its OTLP twin", async () => {
  const [otlp, jaeger, ui] = await Promise.all(
    ['otlp2jaeger-in', 'otlp2jaeger-out', 'ui_01'].map((name) => sample(`jaeger/${name}.json`)),
  );
  // The sample holds one span twice.
  expect([otlp.evidence.spans.length, otlp.summary.rows.copies]).toEqual([1, 1]);
  expect(jaeger.evidence.spans).toMatchObject(otlp.evidence.spans);
  expect(ui.evidence.spans.map(({ parent_span_id }) => parent_span_id?.at(-1))).toEqual([
    undefined,
    undefined,
    '2',
    '2',
    '4',
  ]);
  expect(ui.evidence.spans[1]).toMatchObject({
    status: 'error',
    attributes: { javascript_limit: '9223372036854775222' },
  });
  expect(ui.evidence.topology.calls).toEqual([{ from: 'service-x', to: 'service-y' }]);
});

testWith(needs.data())('real Prometheus replies are read, and an empty one says so', async () => {
  const { evidence } = await sample('prometheus/service_span_name_datapoint_response.json');
  expect(valuesOf(evidence)).toEqual({ 'emailservice value{span_name=/OrderResult}': [9223372036854] });
  const warning = readFileSync(join(PUBLIC_DATA, 'formats/prometheus/warning_response.json'));
  const { notices } = await importing({ 'w.json': warning, 't.json': api });
  expect(notices.join('\n')).toMatch(/Prometheus warned: warning0[\s\S]*w\.json: it has no rows/);
});
