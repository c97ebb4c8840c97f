import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { importCases } from '../../api/index.js';
import { listFiles } from '../../contract/integrity.js';
import { seriesOf } from '../../contract/metrics.js';
import { EXAMPLE_INCIDENT, incidentImporter, START_S } from '../fixtures/incident-files.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const path = workspace();
const importing = incidentImporter(path);
const one = (content, entry = { component: 'api' }, name = 'f') =>
  importing({ [name]: content }, { time_zone: 'UTC', files: [{ path: name, ...entry }] });
const valuesOf = ({ evidence }) =>
  Object.fromEntries(seriesOf(evidence.metrics).map((s) => [`${s.component} ${s.instance} ${s.metric}`, s.values]));
const ISO = '2026-03-02T10:05:07Z';
const series = (metric, value = 1) => ({ metric, values: [0, 60].map((s) => [START_S + s, String(value)]) });

test.each([
  ['Elasticsearch', { took: 1, hits: { hits: [{ _source: { '@timestamp': ISO, message: 'x' } }] } }],
  ['search result of Tempo', { traces: [{ traceID: 'a1', rootServiceName: 'api' }] }],
  ['console exporter', { name: 'get', context: { trace_id: '0x1', span_id: '0x2' }, start_time: ISO, end_time: ISO }],
  ['spans in a layout that is not known', [{ timestamp: START_S, span_id: 1, trace_id: 1, duration: 5 }]],
  ['spans in a layout that is not known', `time,traceId,spanId,duration\n${START_S},1,2,5`],
  ['Kubernetes objects', { apiVersion: 'v1', kind: 'List', items: [] }],
  ["Grafana's query API", { results: { A: { frames: [] } } }],
  ["Prometheus's text format", '# HELP up Whether it is.\n# TYPE up gauge\nup 1\n'],
  ["Prometheus's text format", `up{job="api"} 1 ${START_S}\n# EOF\n`],
  ['only numbers', `when,cpu\n${`${ISO},1.5\n`.repeat(3)}`],
  ['Series joined by time', `Time 1,a,Time 2,b\n${START_S},1,${START_S + 60},2`],
  ['it has no date and time', '10:05:07.123 [main] INFO next run 2026-03-02 10:30:00\n'],
  ['--output json', `EVENTS\t1\t${START_S}000\tstream\tup\t${START_S}000\n`],
  ['kubectl logs --timestamps', 'INFO:app:Page rendered\nINFO:app:Page rendered\n'],
  ['a web page', `<!DOCTYPE html>\n<p>${ISO}</p>`],
  ['Excel workbook', Buffer.from('PK\x03\x04\x14\0\0\0')],
  ['End its name in .gz', gzipSync(`${ISO} up`)],
  ['no known format, with the keys rows', { rows: [{ at: ISO }] }],
])('a file that is not read is refused by name: %s', async (name, content) => {
  await expect(one(content)).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(name) });
});

test('a stated format is held to what the file is', async () => {
  const zipkin = [{ traceId: '1', id: '2', timestamp: START_S * 1e6, duration: 1 }];
  await expect(one(zipkin, { component: 'api', format: 'json-logs' })).rejects.toThrow(/format zipkin, not json-logs/);
});

test('a log line that quotes another format is still a log line', async () => {
  const line = JSON.stringify({
    time: ISO,
    msg: 'got',
    status: 'success',
    data: { resultType: 'matrix' },
    batches: [],
  });
  expect((await one(line)).summary.files[0].format).toBe('json-logs');
});

test.each([
  [
    'every message is empty. Its other fields are: said',
    { said: 'up' },
    { fields: { message: 'said' } },
    { message: 'up' },
  ],
  ['most of its levels are unknown: 4', { msg: 'up', level: 4 }, { levels: { 4: 'warn' } }, { level: 'warn' }],
])('it stops where %s, and takes the remedy', async (problem, record, remedy, result) => {
  const content = JSON.stringify({ time: ISO, ...record });
  await expect(one(content)).rejects.toThrow(problem);
  expect((await one(content, { component: 'api', ...remedy })).evidence.logs).toMatchObject([result]);
});

test('it stops at a file that is mostly unread, unless told to go on, and warns of logs with no levels', async () => {
  const content = `${'GET / 200\n'.repeat(30)}the licence ends at ${ISO}\n`;
  await expect(one(content)).rejects.toThrow(/only 1 of 31 rows could be read/);
  const { summary } = await one(content, { component: 'api', allow_unread: true });
  expect(summary.files[0].warnings).toEqual([expect.stringContaining('level'), expect.stringContaining('unread (30)')]);
});

test('it stops where two series would become one', async () => {
  const files = { 'cpu.json': [series({ job: 'api' }, 1)], 'memory.json': [series({ job: 'api' }, 700)] };
  await expect(importing(files)).rejects.toThrow(/value of api has two values at 2 of its 2 times/);
  files['memory.json'][0].values = [5, 65].map((s) => [START_S + s, '700']);
  await expect(importing(files)).rejects.toThrow(/value of api takes its 4 values from different files by turns/);
  const two = [series({ __name__: 'a', job: 'api' }), series({ __name__: 'b', job: 'api' })];
  await expect(one(two, { metric: 'm' })).rejects.toThrow(/a and b would become one series/);
});

test('two spellings of one metric are warned of', async () => {
  const { summary } = await one(`time,series,value\n${START_S},cpu,1\n${START_S + 1},CPU,2`);
  expect(summary.files[0].warnings).toEqual([expect.stringContaining('"cpu" and "CPU" are taken for two metrics')]);
});

test("a fault's description under a misspelt name is warned of", async () => {
  const { summary } = await importing(
    { f: [series({ __name__: 'up', job: 'api' })] },
    { faults: { hnag: 'It hangs.' } },
  );
  expect(summary.warnings[0]).toContain('unknown fault "hnag". Did you mean "hang"?');
});

test("kube-prometheus-stack's series go to what they are about", async () => {
  const pod = 'api-6b7c8d9f5d-x2x4z';
  const kubelet = {
    __name__: 'memory',
    job: 'kubelet',
    service: 'kps-kubelet',
    instance: '10.0.0.1:10250',
    node: 'n1',
    endpoint: 'https-metrics',
  };
  const state = { job: 'kube-state-metrics', service: 'kps-kube-state-metrics', container: 'kube-state-metrics' };
  const result = await one(
    [
      series({ ...kubelet, pod, container: 'api', id: '/a', image: 'api:1' }, 1),
      series({ ...kubelet, pod, container: 'api', id: '/restarted', image: 'api:1' }, 2),
      series({ ...kubelet, pod, container: 'proxy', id: '/b', image: 'proxy:1' }, 3),
      series({ ...kubelet, pod, id: '/c' }, 4),
      series({ ...kubelet, pod: 'orders-db-0', container: 'postgres', id: '/d' }, 5),
      series({ ...state, __name__: 'replicas', deployment: 'api', pod: 'kps-kube-state-metrics-5f6d8c7b9-q7w2n' }, 6),
      series({ ...state, __name__: 'ready', pod }, 7),
      series(
        {
          __name__: 'load',
          job: 'node-exporter',
          service: 'kps-prometheus-node-exporter',
          container: 'node-exporter',
          instance: 'n1:9100',
        },
        8,
      ),
      series({ __name__: 'summed', pod }, 9),
    ],
    {},
  );
  expect(Object.fromEntries(Object.entries(valuesOf(result)).map(([name, [value]]) => [value, name]))).toEqual({
    1: `api ${pod} memory`,
    2: `api ${pod} memory{id=/restarted}`,
    3: `api ${pod} memory{container=proxy}`,
    4: `api ${pod} memory{container=all}`,
    5: 'orders-db orders-db-0 memory{container=postgres}',
    6: 'api api replicas',
    7: `api ${pod} ready`,
    8: 'n1:9100 n1:9100 load',
    9: `api ${pod} summed`,
  });
});

const table = (header, ...rows) => [header, ...rows.map((cells, i) => `${START_S + i},${cells}`)].join('\n');
const api = { component: 'api' };

test.each([
  [
    'sizes, rates and counts',
    table('Time,m,r,n', '512 MiB,900 req/s,850', '1.5 GiB,1.2K req/s,1.25 K'),
    api,
    { 'api api m': [2 ** 29, 1.5 * 2 ** 30], 'api api r': [900, 1200], 'api api n': [850, 1250] },
  ],
  [
    'a stated unit',
    table('Time,t', '850 ms', '1.5 mins', 'undefined'),
    { ...api, unit: 's' },
    { 'api api t': [0.85, 90] },
  ],
  [
    'labels as names',
    `sep=,\n${table('Time,"up{job=""api""}","up{job=""web""}"', '1,0')}`,
    {},
    { 'api api up': [1], 'web web up': [0] },
  ],
  [
    'components as names',
    table('Time,api,web', '5%,7%'),
    { columns: 'components', metric: 'cpu' },
    { 'api api cpu': [5], 'web web cpu': [7] },
  ],
  [
    'a column of words',
    table('time,route,hits', '/a,1', '/b,2'),
    api,
    { 'api api hits{route=/a}': [1], 'api api hits{route=/b}': [2] },
  ],
  [
    'a code beside the value',
    table('time,metric,code,value', 'hits,200,9', 'hits,500,1', 'hits,200,8'),
    api,
    { 'api api hits{code=200}': [9, 8], 'api api hits{code=500}': [1] },
  ],
  [
    'counts of events',
    table('time,event,n', 'in,3', 'out,2'),
    api,
    { 'api api n{event=in}': [3], 'api api n{event=out}': [2] },
  ],
  ['a column that never varies', table('time,env,n', 'prod,3', 'prod,2'), api, { 'api api n': [3, 2] }],
  ['the date apart', 'Date,Time,cpu\n2026-03-02,10:05:07,3', api, { 'api api cpu': [3] }],
  [
    "CloudWatch's console",
    'Id,m1\nStatusCode,Complete\nMessages,\nFull label,CPU\nLabel,CPU\n2026/03/02 10:05:00,3',
    api,
    { 'api api CPU': [3] },
  ],
  [
    'get-metric-data',
    { MetricDataResults: [{ Id: 'm1', Label: 'CPU', Timestamps: [ISO], Values: [3] }] },
    api,
    { 'api api CPU': [3] },
  ],
  [
    'get-metric-statistics',
    { Label: 'CPU', Datapoints: [{ Timestamp: ISO, Average: 3, Unit: 'Percent' }] },
    api,
    { 'api api CPU.Average': [3] },
  ],
  [
    "a reply's data alone",
    { resultType: 'vector', result: [{ metric: { __name__: 'up', job: 'api' }, value: [START_S, '1'] }] },
    {},
    { 'api api up': [1] },
  ],
  [
    'a reply under HTTP headers',
    `HTTP/1.1 200 OK\r\nDate: Mon, 02 Mar 2026 12:00:00 GMT\r\n\r\n${JSON.stringify({ warnings: null, data: { result: [series({ __name__: 'up', job: 'api' })] } }, null, 1)}`,
    {},
    { 'api api up': [1, 1] },
  ],
])('metrics with %s have their right values', async (_, content, entry, values) => {
  expect(valuesOf(await one(content, entry))).toEqual(values);
});

test('values whose units cannot be joined are refused, with advice', async () => {
  await expect(one(table('Time,t', '850 ms', '3 MiB'))).rejects.toThrow(/not in one unit.*"Formatted data" off/);
  await expect(one(table('Time,t', '850 m'))).rejects.toThrow(/known unit.*"Formatted data" off/);
});

test('a dry run tells what each file holds, with no secret, and changes nothing', async () => {
  const { stdout } = await faultbed([
    'import',
    EXAMPLE_INCIDENT,
    '--format',
    'incident',
    '--out',
    path('dry'),
    '--dry-run',
  ]);
  expect(stdout).toMatch(/checkout\.log\n +Read as +plain-logs: logs\n +Rows +9 kept/);
  expect(stdout).toMatch(/Sample +2026-03-02T09:01:11.702Z checkout \[info\] INFO order placed for <email-/);
  expect([stdout.includes('nothing was written'), existsSync(path('dry'))]).toEqual([true, false]);
  const out = (await one(`${ISO} up`)).summary.testbed;
  const contents = () => listFiles(out).map((file) => [file, readFileSync(`${out}/${file}`)]);
  const before = contents();
  expect(await importCases({ path: EXAMPLE_INCIDENT, format: 'incident', out, dryRun: true })).toMatchObject({
    added: 1,
    cases: 2,
  });
  expect(contents()).toEqual(before);
});

test('moving a case moves every time in it alike, also those that its text quotes', async () => {
  const S = START_S + 307;
  const msg = `11:05:07.250 at ${ISO}, Mar 2 10:05:07, ${S}123, id 1234567890`;
  const files = {
    'a.jsonl': JSON.stringify({ time: S, service: 'api', msg, seen: S, day: '2026-03-02' }),
    'm.csv': table('time,component,cpu', 'api,1'),
  };
  const changes = [{ time: S, component: 'api', kind: 'deploy', summary: 'v2' }];
  const { evidence, testbed, label, summary } = await importing(files, { changes }, { moveTimes: true, seed: 'fixed' });
  const { moved_s } = JSON.parse(readFileSync(`${summary.testbed}/hidden/cases/${label.case_id}/source.json`));
  const iso = (seconds) => new Date((seconds + moved_s) * 1000).toISOString();
  expect(moved_s).toBeLessThan(-3e7);
  expect([
    evidence.task.window.start,
    evidence.task.reported_at,
    evidence.metrics.rows[0].time,
    evidence.changes[0].time,
  ]).toEqual([START_S, START_S + 3600, START_S, S].map(iso));
  expect(evidence.logs).toMatchObject([
    {
      time: iso(S),
      message: `${iso(S + 3600).slice(11, 19)}.250 at ${iso(S).slice(0, 19)}Z, ${iso(S).slice(0, 19)}, ${S + moved_s}123, id 1234567890`,
      attributes: { seen: S + moved_s, day: iso(START_S + 3600).slice(0, 10) },
    },
  ]);
  expect(JSON.stringify(testbed.benchmark)).not.toContain(String(-moved_s));
});

const DEEP = '['.repeat(20_000) + ']'.repeat(20_000);
test.each([
  ['a line', `{"time":"${ISO}","msg":"up","x":${DEEP}}\n`],
  ['a document', `{"data":{"resultType":"matrix","result":[{"metric":{},"values":[[${START_S},${DEEP}]]}]}}`],
])('JSON that is nested without end is refused: %s', async (_, content) => {
  const message = expect.stringContaining('nested more than 200 deep');
  await expect(one(content)).rejects.toMatchObject({ name: 'InputError', message });
});

const [API, WEB] = ['api-6b7c8d9f5d-x2x4z', 'web-6b7c8d9f5d-x2x4z'];
test.each([
  [
    "Grafana's table of the kubelet's series",
    `Time,__name__,instance,job,pod,service,Value\n${ISO},mem,n:1,kubelet,${API},k-kubelet,5\n${ISO},mem,n:1,kubelet,${WEB},k-kubelet,6`,
    {},
    { [`api ${API} mem`]: [5], [`web ${WEB} mem`]: [6] },
  ],
  [
    "Grafana's table with a label that is a number",
    `Time,service,code,Value #A\n${ISO},api,200,5\n${ISO},api,500,6`,
    { metric: 'hits' },
    { 'api api hits{code=200}': [5], 'api api hits{code=500}': [6] },
  ],
  [
    "CloudWatch's CSV with one label twice",
    'Id,m1,m2\nFull label,i-1 CPU,i-2 CPU\nLabel,CPU,CPU\n2026/03/02 10:05:00,1,2',
    { component: 'api' },
    { 'api api i-1 CPU': [1], 'api api i-2 CPU': [2] },
  ],
  [
    'containers that have one name in every workload',
    [API, WEB].map((pod, i) => series({ pod, container: 'server' }, i)),
    { metric: 'cpu' },
    { [`api ${API} cpu{container=server}`]: [0, 0], [`web ${WEB} cpu{container=server}`]: [1, 1] },
  ],
  [
    'a container with a name of its own',
    [series({ pod: 'shop-db-0', container: 'postgres' })],
    { metric: 'cpu' },
    { 'postgres shop-db-0 cpu': [1, 1] },
  ],
  [
    "a collector's series",
    ['api', 'web'].map((name, i) => series({ job: 'otel-collector', exported_job: `shop/${name}` }, i)),
    { metric: 'calls' },
    { 'api api calls': [0, 0], 'web web calls': [1, 1] },
  ],
  [
    'series that only an id tells apart',
    `time,metric_id,value\n${[5, 700, 6, 710].map((value, i) => `${START_S + i},${i % 2},${value}`).join('\n')}`,
    { component: 'api' },
    { 'api api value{metric_id=0}': [5, 6], 'api api value{metric_id=1}': [700, 710] },
  ],
  [
    'a panel that begins with no data, in a zone that its header states',
    'Time (JST),cpu,mem\n2026-03-02 19:05:00,No data,1\n2026-03-02 19:06:00,5,2',
    { component: 'api' },
    { 'api api cpu': [5], 'api api mem': [1, 2] },
  ],
  [
    'a ReplicaSet, and a node',
    [series({ job: 'kube-state-metrics', instance: 'k:1', replicaset: 'api-6b7c8d9f5d' }), series({ node: 'n1' })],
    { metric: 'up' },
    { 'api api up{replicaset=api-6b7c8d9f5d}': [1, 1], 'n1 n1 up{node=n1}': [1, 1] },
  ],
])('each series is its own: %s', async (_, content, entry, values) => {
  expect(valuesOf(await one(content, entry))).toEqual(values);
});

test('times that a table repeats for each query are no metric', async () => {
  expect(valuesOf(await one(`Time 1,a,Time 2,b\n${START_S},1,${START_S},2`))).toEqual({
    'api api a': [1],
    'api api b': [2],
  });
});

test('a point that may group thousands gets a warning', async () => {
  const { summary } = await one(`time;orders\n${ISO};1.234`);
  expect(summary.files[0].warnings).toEqual([expect.stringContaining('The point in 1.234')]);
});

test('a duration that is printed as a clock is unread, and no label', async () => {
  const result = await one(`Time,cpu,age\n${ISO},1,00:01:05\n2026-03-02T10:06:07Z,2,00:02:05\n`);
  expect([valuesOf(result), result.summary.rows.unread]).toEqual([{ 'api api cpu': [1, 2] }, 2]);
});

test("a component with several workloads' pods gets a warning", async () => {
  const { summary } = await one(
    [API, WEB].map((pod) => series({ pod, component: 'server' })),
    { metric: 'cpu' },
  );
  expect(summary.files[0].warnings).toEqual([expect.stringContaining('"server" has the pods of api, web')]);
});
