import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { exportCases, run, score } from '../../api/index.js';
import { openMarkedRun } from '../../api/marked-runs.js';
import { readStoredFile } from '../../contract/evidence.js';
import { listFiles } from '../../contract/integrity.js';
import { writeJsonLines } from '../../contract/json-files.js';
import { seriesOf } from '../../contract/metrics.js';
import { nsOfIso } from '../../contract/nanoseconds.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { meanAndDeviation, medianAndQuartiles, rankComponents } from '../../harness/agents/built-in/metric-ranking.js';
import { EXAMPLE_INCIDENT, imported, incidentImporter, START_S } from '../fixtures/incident-files.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { needs, PYTHON, testWith } from '../fixtures/needs.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const path = workspace();
const labels = writeMadeUpTestbed(path('bed'));
const testbed = new PublicTestbed(path('bed'));
const example = await imported({ path: EXAMPLE_INCIDENT, out: path('example') });
const exporting = (format, name, options) => exportCases({ testbed: path('bed'), format, out: path(name), ...options });
const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

async function consumer(name, ...args) {
  const script = fileURLToPath(new URL(`../fixtures/consumers/${name}.py`, import.meta.url));
  const home = path('home');
  const env = { HF_HOME: home, HF_HUB_OFFLINE: '1', XDG_DATA_HOME: home, XDG_CACHE_HOME: home, MPLCONFIGDIR: home };
  return JSON.parse((await execa(PYTHON, [script, ...args], { env })).stdout.split('\n').at(-1));
}

testWith(needs.python('RCAEval', 'causallearn'))(
  "RCAEval's N-sigma and BARO run on the export, and rank components as ours do",
  async () => {
    await exporting('rcaeval', 'rca', { testLabels: true });
    const results = await consumer('run_rcaeval', path('rca'));
    expect(results).toHaveLength(12);
    for (const { case_id, inject_time, ...theirs } of results) {
      const { metrics } = testbed.evidence(case_id);
      const { component, fault } = labels.find((label) => label.case_id === case_id);
      expect(theirs).toEqual({
        component,
        fault,
        gaps: 0,
        logs: 1,
        spans: 3,
        'n-sigma': rankComponents(metrics, inject_time * 1000, meanAndDeviation),
        'robust-scale': rankComponents(metrics, inject_time * 1000, medianAndQuartiles),
      });
    }
  },
);

test('an RCAEval export imports again with its metrics and labels, whatever their names', async () => {
  const csv = `time,component,instance,lat_p50\n${START_S}.25,a_b/c::D,one,0.1\n${START_S}.25,a_b/c::D,two,1e-7\n${START_S + 9},a-b-c-d,x,3\n`;
  const fields = {
    cause: 'a_b/c::D',
    accepted: ['a-b-c-d'],
    allowed_causes: ['a_b/c::D', 'a-b-c-d'],
    topology: { components: [{ name: 'a_b/c::D' }] },
  };
  const odd = await incidentImporter(path)({ 'm.csv': csv }, fields);
  for (const [i, { summary, label, evidence }] of [odd, example].entries()) {
    await exportCases({ testbed: summary.testbed, format: 'rcaeval', out: path(`trip-${i}`), testLabels: true });
    const back = await imported({ path: path(`trip-${i}`), format: 'rcaeval', out: path(`back-${i}`) });
    expect(back.evidence.metrics).toEqual(evidence.metrics);
    expect(back.label).toEqual({ ...label, case_id: back.label.case_id });
    expect(back.evidence.spans).toHaveLength(evidence.spans.length);
    expect(back.testbed.benchmark.sources[0].credit).toBe(
      new PublicTestbed(summary.testbed).benchmark.sources[0].credit,
    );
  }
});

test('an RCAEval export holds no formula, and its text comes back as it was', async () => {
  const messages = ['=1+1', "'=quoted", ' @SUM(A1)', 'a;=1+1', 'plain'];
  const lines = messages.map((msg) => JSON.stringify({ time: START_S, service: 'api', pod: '+pod', msg }));
  const span = { traceId: '1', id: '2', name: '-2+3', timestamp: START_S * 1e6, localEndpoint: { serviceName: 'api' } };
  const files = { 'a.jsonl': lines.join('\n'), 't.json': [span], 'm.csv': `time,component,cpu\n${START_S},api,-1` };
  const { summary } = await incidentImporter((name) => path('formulas', name))(files);
  await exportCases({ testbed: summary.testbed, format: 'rcaeval', out: path('cells'), testLabels: true });
  const text = (name) => readFileSync(path('cells', 'api_hang', '1', name), 'utf8');
  expect(text('logs.csv')).toMatch(/,'=1\+1,unknown,'\+pod\n.*,''=quoted,.*\n.*,' @SUM.*\n.*,"a;=1\+1",/);
  expect([text('traces.csv'), text('data.csv')]).toEqual([
    expect.stringContaining(",'-2+3,'-2+3,"),
    expect.stringContaining(',-1\n'),
  ]);
  const { logs, spans } = (await imported({ path: path('cells'), format: 'rcaeval', out: path('cells-back') }))
    .evidence;
  expect([logs.map(({ message }) => message), logs[0].instance, spans[0].name]).toEqual([messages, '+pod', '-2+3']);
});

testWith(needs.python('opentelemetry.proto'))(
  'the official protobuf definitions parse an OTLP export, to the nanosecond',
  async () => {
    await exportCases({ testbed: path('example'), format: 'otlp', out: path('otlp') });
    const { spans, logs, points } = await consumer('parse_otlp', path('otlp', example.label.case_id));
    const { evidence } = example;
    const ns = (iso) => String(nsOfIso(iso));
    expect(sorted(spans)).toEqual(
      sorted(
        evidence.spans.map((s) => [s.component, s.trace_id, s.span_id, ns(s.start), s.status === 'error' ? 2 : 0]),
      ),
    );
    expect(sorted(logs)).toEqual(
      sorted(
        [...evidence.logs, ...evidence.changes].map((row) => [row.component, ns(row.time), row.message ?? row.summary]),
      ),
    );
    const ours = seriesOf(evidence.metrics).flatMap((s) =>
      s.values.map((value, i) => [s.component, s.metric, `${s.timesMs[i]}000000`, value]),
    );
    expect(sorted(points)).toEqual(sorted(ours));
  },
);

test('--ending-now moves the task and the telemetry alike', async () => {
  const beforeMs = Date.now();
  await exportCases({ testbed: path('example'), format: 'otlp', out: path('now'), endingNow: true });
  const read = (name) => JSON.parse(readFileSync(path('now', example.label.case_id, name), 'utf8'));
  const { window } = read('task.json');
  const [span] = read('traces.jsonl').resourceSpans[0].scopeSpans[0].spans;
  expect(Date.parse(window.end)).toBeGreaterThanOrEqual(beforeMs);
  expect(BigInt(span.startTimeUnixNano) - nsOfIso(window.start)).toBe(
    nsOfIso(example.evidence.spans[0].start) - nsOfIso(example.evidence.task.window.start),
  );
});

testWith(needs.python('inspect_ai'))('Inspect AI runs the task, and scores each case as we do', async () => {
  const reviewed = writeMadeUpTestbed(path('reviewed')).map((label, i) =>
    i === 3 ? { ...label, accepted: ['none'] } : label,
  );
  writeJsonLines(path('reviewed', 'hidden', 'labels.jsonl'), reviewed);
  const styles = [
    (id) => `I looked.\n${id}`,
    (id) => ` "${id.toUpperCase()}" `,
    (id) => `Because.\n\`\`\`json\n{\n "cause_id": "${id}"\n}\n\`\`\``,
    () => 'none',
    (id) => `{\n  "cause_id": "${id}",\n  "confidence": 7\n}`,
    (id) => `\`${id}\``,
    (id) => `${id} or web/memory-leak`,
    (id) => `The cause is ${id}.`,
    (id) => `${id}\nI don't know`,
    () => ' ',
  ];
  const replies = Object.fromEntries(
    reviewed.map(({ case_id, cause_id }, i) => [case_id, styles[i % styles.length](cause_id)]),
  );
  writeFileSync(path('replies.json'), JSON.stringify(replies));
  await exportCases({ testbed: path('reviewed'), format: 'inspect', out: path('inspect'), testLabels: true });
  const theirs = await consumer('run_inspect', path('inspect'), path('replies.json'));
  await run({
    testbed: path('reviewed'),
    partition: 'all',
    out: path('run'),
    name: 'script',
    diagnose: ({ task }) => replies[task.case_id],
  });
  const { cases } = await openMarkedRun(path('run'), {});
  expect(theirs.scores).toEqual(
    Object.fromEntries(cases.map(({ label, attempts }) => [label.case_id, Boolean(attempts[0].right)])),
  );
  expect(Object.values(theirs.scores).filter(Boolean)).toHaveLength(12);
  expect(theirs.accuracy).toBeCloseTo((await score({ run: path('run') })).accuracy.estimate);
  expect(theirs.read).toContain('slow request took 412 ms');
});

testWith(needs.python('datasets'))(
  '`datasets` loads the Parquet and its card, with the test labels withheld',
  async () => {
    await exporting('huggingface', 'hub');
    const { splits, licence } = await consumer('load_datasets', path('hub'));
    expect(licence).toBe('mit');
    expect(splits.test.map(({ cause_id, category, family }) => [cause_id, category, family])).toEqual(
      Array(12).fill([null, null, null]),
    );
    expect(splits.validation.map(({ cause_id }) => cause_id)).toEqual(
      testbed.validationLabels().map(({ cause_id }) => cause_id),
    );
    const [row] = splits.test;
    expect(row.metrics).toBe(readStoredFile(testbed.caseDir(row.case_id), 'metrics.csv').toString());
  },
);

test.each(['rcaeval', 'inspect'])('%s cannot hide labels, so it leaves test cases out and says so', async (format) => {
  const { stdout } = await faultbed(['export', path('bed'), '--format', format, '--out', path(`open-${format}`)]);
  expect(stdout).toMatch(/no test label[\s\S]*Left out 12: this format cannot hide test labels/);
  const written = listFiles(path(`open-${format}`))
    .map((file) => file + readFileSync(path(`open-${format}`, file)))
    .join();
  expect(labels.filter(({ partition, case_id }) => partition === 'test' && written.includes(case_id))).toEqual([]);
  await expect(exporting(format, 'nothing', { partition: 'test' })).rejects.toThrow(/--test-labels/);
  expect(existsSync(path('nothing'))).toBe(false);
});

test('OTLP holds test labels only when asked', async () => {
  const count = (name) => readFileSync(path(name, 'labels.jsonl'), 'utf8').trim().split('\n').length;
  const summaries = [await exporting('otlp', 'without'), await exporting('otlp', 'with', { testLabels: true })];
  expect([count('without'), count('with'), ...summaries.map(({ test_labels }) => test_labels)]).toEqual([6, 18, 0, 12]);
});

test('a folder that holds something is never overwritten', async () => {
  await expect(exporting('otlp', 'bed')).rejects.toThrow(/already holds something/);
  expect(readdirSync(path('bed')).sort()).toEqual(['hidden', 'public']);
});

test('a folder inside the testbed, and a case outside the chosen partition, are refused', async () => {
  await expect(exporting('otlp', 'bed/public/out', { testLabels: true })).rejects.toThrow(/is inside/);
  expect(existsSync(path('bed/public/out'))).toBe(false);
  const cases = ['test', 'validation'].map((name) => labels.find(({ partition }) => partition === name).case_id);
  await expect(exporting('otlp', 'part', { partition: 'test', cases })).rejects.toThrow(
    `${cases[1]} is not in the test`,
  );
});
