import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVIDENCE_FILES, readStoredFile } from '../../contract/evidence.js';
import { seriesOf } from '../../contract/metrics.js';
import { imported, START_S, writeFiles } from '../fixtures/incident-files.js';
import { needs, PUBLIC_DATA, testWith } from '../fixtures/needs.js';
import { workspace } from '../fixtures/workspace.js';

const path = workspace();
const evidenceText = (testbed, { case_id }) =>
  EVIDENCE_FILES.map((file) => readStoredFile(testbed.caseDir(case_id), file)).join('');
const partitionsByFamily = (cases) => new Set(cases.map(({ label }) => `${label.family} ${label.partition}`)).size;

testWith(needs.data())(
  'PetShop gives 26 cases labelled by component, with a baseline that says it was moved',
  async () => {
    const { cases, summary, testbed } = await imported({
      path: join(PUBLIC_DATA, 'petshop/low_traffic'),
      format: 'petshop',
      out: path('petshop'),
    });
    expect([cases.length, summary.rows.unread, testbed.validationLabels().length]).toEqual([26, 0, 8]);
    expect(testbed.benchmark).toMatchObject({
      licence: 'CC-BY-4.0',
      sources: [{ cases: 26, reported_at_is_onset: false }],
    });
    const { label, evidence } = cases.find(({ name }) => name === 'low_traffic/test/issue_9');
    expect(label).toMatchObject({
      cause_id: 'payforadoption_AWS::ECS::Container',
      component: label.cause_id,
      fault: null,
    });
    expect(evidence.task).toMatchObject({
      reported_at: '2023-04-18T20:39:54.000Z',
      missing_signals: ['logs', 'traces', 'changes'],
    });
    expect(evidence.task.allowed_causes).toHaveLength(42);
    expect(evidence.task.notes.join()).toContain('moved in time');
    const site = seriesOf(evidence.metrics).find(
      ({ component, metric }) => component === 'PetSite' && metric === 'latency_average',
    );
    expect(site.timesMs).toEqual(Array.from({ length: 53 }, (_, i) => (1681849920 + (i - 48) * 300) * 1000));
    expect(site.values[48]).toBe(0.083784710842726);
    expect(evidence.topology.calls).toContainEqual({ from: 'PetSite', to: 'PetSearch_AWS::ECS::Fargate' });
    expect(evidenceText(testbed, label)).not.toMatch(/delaymode|issue_9|put-parameter/);
  },
);

testWith(needs.data())('Nezha gives 17 cases with exact times, and no window holds the fault before it', async () => {
  const { cases, summary, testbed } = await imported({
    path: join(PUBLIC_DATA, 'nezha'),
    format: 'nezha',
    out: path('nezha'),
  });
  expect([cases.length, summary.rows.unread, partitionsByFamily(cases)]).toEqual([
    17,
    0,
    new Set(cases.map(({ label }) => label.family)).size,
  ]);
  expect(testbed.benchmark.sources).toMatchObject([{ licence: 'MIT', reported_at_is_onset: true }]);
  expect(summary.imported.filter(({ missing_signals }) => !missing_signals.includes('traces'))).toHaveLength(3);
  const tasks = cases.map(({ evidence }) => evidence.task);
  expect(tasks.slice(1).every((task, i) => task.window.start >= tasks[i].window.end)).toBe(true);
  expect(new Set(tasks.map((task) => task.allowed_causes.join())).size).toBe(1);
  const { label, evidence } = cases[1];
  expect([label.cause_id, evidence.task.reported_at]).toEqual([
    'ts-basic-service/cpu-contention',
    '2023-01-30T11:59:21.000Z',
  ]);
  // Each minute's file repeats some rows of the minute before.
  expect(evidence.spans).toHaveLength(4231 + 4085 + 2983 - 33);
  expect(evidence.spans.find(({ span_id }) => span_id === '22f7abe0a9d6dc34')).toMatchObject({
    start: '2023-01-30T11:59:19.500778108Z',
    duration_ms: 111.548974,
  });
  expect(evidence.logs).toHaveLength(2226 + 2222 + 1398 - 12);
  expect(evidence.logs.find(({ time }) => time === '2023-01-30T12:01:02.090Z').level).toBe('error');
});

test("Nezha's other days: wrong timestamps, extra cells, side tables and faults four minutes apart", async () => {
  const fault = (time, inject_type) => ({
    inject_time: `2026-03-02 ${time}`,
    inject_timestamp: '1',
    inject_pod: 'cart-5f6-abc',
    inject_type,
  });
  const rows = ['10:00', '10:03', '10:05'].map(
    (time) => `2026-03-02 ${time}:30.5 +0000 UTC m=+1.0,1861140279,cart-5f6-abc,1,NaN`,
  );
  writeFiles(path('days', 'rca_data', '2026-03-02'), {
    '2026-03-02-fault_list.json': { 10: [fault('10:00:00', 'return'), fault('10:04:00', 'cpu_consumed')] },
    'metric/cart-5f6-abc_metric.csv': ['Time,TimeStamp,PodName,CpuUsage(m),SyscallRead', ...rows].join('\n'),
    'metric/dependency.csv': 'Source,Target,Weight\nfrontend,cart,1\n',
    'log/10_04_log.csv':
      'Timestamp,TimeUnixNano,Node,PodName,Container,TraceID,SpanID,Log\n2026-03-02T10:04:10.5,-1,n,cart-5f6-abc,server,ab,cd,one,two\nnever,-1,n,cart-5f6-abc,server,ab,cd,x\n',
  });
  const { cases, summary } = await imported({ path: path('days'), format: 'nezha', out: path('days-bed') });
  const { label, evidence } = cases[1];
  expect(label).toMatchObject({ cause_id: 'cart/cpu-consumed', system: 'online-boutique' });
  expect(evidence.task.window).toEqual({ start: '2026-03-02T10:03:00.000Z', end: '2026-03-02T10:07:00.000Z' });
  expect([evidence.metrics.rows.length, evidence.logs[0].message, summary.rows.unread]).toEqual([2, 'one,two', 1]);
});

test("RCAEval's layouts give their folders' labels, which reach no evidence", async () => {
  const inject = `${START_S + 1}\n`;
  const table = `time,cart_cpu,front-end_lat_50,time,front-end_error\n${START_S},1,0.5,${START_S}.0,0\n${START_S + 2},9,,${START_S + 3}.0,1\n,7,,,\n`;
  writeFiles(path('sets'), {
    'RE2-OB/cart_cpu/1/inject_time.txt': inject,
    'RE2-OB/cart_cpu/1/simple_metrics.csv': table,
    'RE2-OB/cart_cpu/1/data.csv': 'not read',
    'RE2-OB/cart_cpu/1/root_cause.txt': 'giveaway',
    'RE2-OB/cart_cpu/1/logs.csv': `time,timestamp,container_name,message,level\n10:00,${START_S}123456789,cart,"a\nb",warning\n`,
    'RE2-OB/cart_cpu/1/traces.csv': `time,traceID,spanID,serviceName,methodName,operationName,startTimeMillis,startTime,duration,statusCode,parentSpanID\n10:00,t,a,front-end,,GET,0,${START_S}000500,1200,0.0,\n10:00,t,b,cart,Get,Get,0,${START_S}000600,80,14.0,a\n`,
    'RE3-TT/ts-route_f3_1/2/inject_time.txt': inject,
    'RE3-TT/ts-route_f3_1/2/data.csv': table,
    're1ss_cart_delay_3/inject_time.txt': inject,
    're1ss_cart_delay_3/metrics.json': {
      cart_cpu: [
        [START_S, 1],
        [START_S + 2, null],
      ],
    },
  });
  const { cases, summary, testbed, label, evidence } = await imported({
    path: path('sets'),
    format: 'rcaeval',
    out: path('sets-bed'),
  });
  expect(cases.map(({ label }) => [label.system, label.cause_id])).toEqual([
    ['online-boutique', 'cart/cpu'],
    ['train-ticket', 'ts-route/f3'],
    ['sock-shop', 'cart/delay'],
  ]);
  expect(
    seriesOf(evidence.metrics).map(({ component, metric, timesMs }) => [
      component,
      metric,
      timesMs.at(-1) / 1000 - START_S,
    ]),
  ).toEqual([
    ['cart', 'cpu', 2],
    ['front-end', 'error', 3],
    ['front-end', 'lat_50', 0],
  ]);
  expect(evidence.task.allowed_causes).toHaveLength(12);
  expect(evidence.logs).toMatchObject([{ time: '2026-03-02T10:00:00.123456789Z', level: 'warn', message: 'a\nb' }]);
  expect(evidence.spans).toMatchObject([{ duration_ms: 1.2, status: 'ok', parent_span_id: null }, { status: 'error' }]);
  expect(evidence.topology.calls).toEqual([{ from: 'front-end', to: 'cart' }]);
  expect(summary.rows.unread_rows).toMatchObject([{ at: '4 (cart)' }, { at: '4 (cart)' }]);
  expect(evidenceText(testbed, label)).not.toMatch(/cart_cpu|giveaway/);
});

test.each(['petshop', 'nezha', 'rcaeval'])(
  'a folder that is not %s is refused with what was looked for',
  async (format) => {
    const attempt = imported({ path: writeFiles(path('other'), { 'a.txt': '' }), format, out: path('none') });
    await expect(attempt).rejects.toThrow(/graph\.csv|rca_data|inject_time\.txt/);
  },
);
