// Each folder is a small file in the shape of a real export. Its expected.txt has the right result in words.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { inferSystem, run, score } from '../../api/index.js';
import { EVIDENCE_FILES, readStoredFile } from '../../contract/evidence.js';
import { seriesOf } from '../../contract/metrics.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { EXAMPLE_INCIDENT, imported, writeFiles } from '../fixtures/incident-files.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const IMPORTS = fileURLToPath(new URL('../fixtures/imports', import.meta.url));
const path = workspace();
const at = (...parts) => join(IMPORTS, 'awkward', ...parts);
const incident = (name) => imported({ path: at(name, 'incident.yaml'), out: path(name) });
const linesOf = async (name) =>
  (await incident(name)).evidence.logs.map((l) => `${l.time} ${l.component} ${l.level} ${l.message}`);
const valuesOf = ({ metrics }) => seriesOf(metrics).map((s) => [s.component, s.metric, ...s.values]);
const given = ({ testbed, label }) =>
  EVIDENCE_FILES.map((file) => readStoredFile(testbed.caseDir(label.case_id), file)).join('');

const CHECKS = {
  async 'csv-logs'(name) {
    expect(await linesOf(name)).toEqual([
      '2026-04-07T10:01:00.000Z kiosk info INFO order taken',
      '2026-04-07T10:01:01.000Z kiosk error ERROR ledger refused',
    ]);
  },
  async 'db-on-internal-span'(name) {
    const { assumptions } = await inferSystem({ traces: [at(name)], out: path('db.yaml') });
    const { components } = parse(readFileSync(path('db.yaml'), 'utf8'));
    expect(components.postgresql.kind).toBe('database');
    const { cpu_ms, wait_ms } = components.postgresql.operations.query;
    expect([components.kiosk.operations.take_order.calls, cpu_ms + wait_ms]).toEqual([['postgresql.query'], 30]);
    expect(assumptions.join()).not.toContain('No span names a database');
  },
  async 'grafana-formatted-values'(name) {
    const { evidence, testbed } = await incident(name);
    expect(valuesOf(evidence)).toEqual([['kiosk', 'p95', 850, 1200]]);
    expect(JSON.parse(readFileSync(join(testbed.publicDir, 'fields.json'))).files['metrics.csv'].p95.unit).toBe('ms');
  },
  async 'json-logs-after-banner'(name) {
    const { evidence, summary } = await incident(name);
    expect(evidence.logs).toMatchObject([
      { level: 'info', message: 'order taken' },
      { level: 'error', message: 'ledger refused' },
    ]);
    expect(summary.rows).toMatchObject({ kept: 2, unread_rows: [{ at: '1' }] });
  },
  async klog(name) {
    expect(await linesOf(name)).toEqual([
      '2026-04-07T10:05:00.100Z kiosk info "Synced" items=3',
      '2026-04-07T10:05:01.200Z kiosk error "Sync failed" err="timed out"',
    ]);
  },
  async 'loki-streams'(name) {
    expect(await linesOf(name)).toEqual(['2026-04-07T10:01:00.000Z kiosk error ledger refused']);
  },
  async 'long-csv-series-merged'(name) {
    expect(valuesOf((await incident(name)).evidence)).toEqual([
      ['kiosk', 'cpu', 12, 14],
      ['kiosk', 'memory', 700, 710],
    ]);
  },
  async 'prometheus-bare-result'(name) {
    cpSync(at(name), path('unsaid'), { recursive: true, filter: (file) => !file.endsWith('.yaml') });
    const yaml = readFileSync(at(name, 'incident.yaml'), 'utf8').replace(', format: prometheus', '');
    const unsaid = join(writeFiles(path('unsaid'), { 'incident.yaml': yaml }), 'incident.yaml');
    for (const { evidence } of [await incident(name), await imported({ path: unsaid, out: path('unsaid-bed') })]) {
      expect(evidence.metrics.rows.map(({ time }) => time.slice(11, 19))).toEqual(['10:01:00', '10:01:20']);
      expect(valuesOf(evidence)).toEqual([['kiosk', 'up', 1, 0]]);
    }
  },
  async 'rcaeval-unknown-fault'(name) {
    const { stdout } = await faultbed(['import', at(name, 'set'), '--format', 'rcaeval', '--out', path(name)]);
    expect(stdout).toContain('Warning: "f6" is not one of the set\'s faults');
  },
  async 'spans-twice'(name) {
    const { evidence, summary } = await incident(name);
    expect([evidence.spans.length, new Set(evidence.spans.map((span) => span.trace_id)).size]).toEqual([6, 3]);
    expect(summary.rows).toMatchObject({ kept: 6, copies: 6 });
    expect(evidence.topology.calls).toEqual([{ from: 'kiosk', to: 'ledger' }]);
  },
  async 'task-names-data-set'(name) {
    const options = { path: at(name, 'set'), format: 'nezha' };
    const plain = await imported({ ...options, out: path(name) });
    expect(given(plain) + readFileSync(join(plain.testbed.publicDir, 'fields.json'))).not.toMatch(/nezha/i);
    expect(plain.summary.warnings).toEqual([expect.stringContaining('--move-times')]);
    const moved = await imported({ ...options, out: path('moved'), moveTimes: true, seed: 'fixed' });
    expect(given(moved)).not.toMatch(/nezha|2026-04-07|10:05:00/i);
    expect([valuesOf(moved.evidence), moved.summary.warnings]).toEqual([valuesOf(plain.evidence), []]);
  },
  async 'two-digit-year-first'(name) {
    const { evidence, summary } = await incident(name);
    expect(evidence.logs.map(({ time }) => time)).toEqual(['2026-04-07T10:05:00.000Z', '2026-04-07T10:06:00.000Z']);
    expect(summary.files[0].notes[0]).toContain('"26/04/07" is read with its year first');
  },
  async 'zipkin-as-logs'(name) {
    const { spans, logs } = (await incident(name)).evidence;
    expect(logs).toEqual([]);
    expect(spans).toMatchObject([
      { component: 'kiosk', duration_ms: 40, parent_span_id: null, status: 'unset' },
      { component: 'ledger', duration_ms: 20, parent_span_id: spans[0].span_id, status: 'error' },
    ]);
  },
  async 'zone-name'(name) {
    const { evidence, summary } = await incident(name);
    expect(evidence.logs.map(({ time }) => time)).toEqual(['2026-03-02T09:01:00.000Z', '2026-03-02T09:06:00.123Z']);
    expect(summary.rows.outside_window).toBe(1);
  },
};

test.each(readdirSync(at()))('%s gives what it expects', (name) => CHECKS[name](name));

test("the first release's imports open, stay as they are when imported again, and take more cases", async () => {
  const out = path('old');
  cpSync(join(IMPORTS, 'v1-imported'), out, { recursive: true });
  const { fingerprint } = new PublicTestbed(out);
  await run({ testbed: out, out: path('old-run'), diagnose: () => 'none' });
  expect((await score({ run: path('old-run') })).accuracy.estimate).toBeCloseTo(1 / 3);
  const [twice, set] = [
    { path: at('spans-twice', 'incident.yaml') },
    { path: at('task-names-data-set', 'set'), format: 'nezha' },
  ];
  for (const options of [{ path: EXAMPLE_INCIDENT }, twice, set]) {
    const { summary, testbed } = await imported({ ...options, out });
    expect([summary.unchanged, testbed.fingerprint]).toEqual([1, fingerprint]);
    expect(summary.warnings.join().includes('--replace')).toBe(options.path !== EXAMPLE_INCIDENT);
  }
  expect((await imported({ ...twice, out, replace: true })).evidence.spans).toHaveLength(6);
  expect(given(await imported({ ...set, out, replace: true }))).not.toMatch(/nezha/i);
  expect((await imported({ path: at('klog', 'incident.yaml'), out })).summary).toMatchObject({ cases: 4, added: 1 });
});
