import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { RCAEVAL_SIDE_FILE, type RcaevalSide } from '../contract/collected.js';
import type { Evidence } from '../contract/evidence.js';
import { metricNotesOf } from '../contract/fields.js';
import { FORMAT_VERSION } from '../contract/format.js';
import { writeJson } from '../contract/json-files.js';
import type { Label } from '../contract/label.js';
import type { MetricTable } from '../contract/metrics.js';
import { NS_PER_MS, NS_PER_S, NS_PER_US, nsOfIso, secondsOfNs } from '../contract/nanoseconds.js';
import { guardCell } from '../contract/sheet.js';
import { NO_FAULT } from '../contract/task.js';
import { HiddenTestbed, type PublicTestbed } from '../contract/testbed.js';
import { readProvenance } from '../importer/review/records.js';
import type { ExportFormat } from './selection.js';

const GRPC_CODES =
  'OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED INTERNAL UNAVAILABLE DATA_LOSS UNAUTHENTICATED'.split(
    ' ',
  );

/** RCAEval splits names at underscores, and they name folders too. */
function plain(name: string): string {
  return (
    name
      .replace(/[^A-Za-z0-9-]+/g, '-')
      .slice(0, 100)
      .replace(/^-|-$/g, '') || 'unnamed'
  );
}

/** Text stays text in a spreadsheet, also one that splits on semicolons or tabs. RCAEval only searches and groups it. */
function csvOf(rows: unknown[][]): string {
  return stringify(
    rows.map((row) => row.map(guardCell)),
    { quoted_match: /[;\t|\r]/ },
  );
}

/** Gives each component a plain name of its own, whatever a file system makes of letter case. */
class Services {
  readonly names = new Map<string, string>();
  private readonly taken = new Set<string>();

  of = (component: string): string => {
    let name = this.names.get(component);
    if (name) return name;
    name = plain(component);
    for (let n = 2; this.taken.has(name.toLowerCase()); n++) name = `${plain(component)}-${n}`;
    this.taken.add(name.toLowerCase());
    this.names.set(component, name);
    return name;
  };
}

/** One row a time and one column a series. A further instance of a service has its number after the metric. */
function wideTable({ columns: metrics, rows }: MetricTable, services: Services) {
  const columns: RcaevalSide['columns'] = {};
  const instances = new Map<string, string[]>();
  const byTime = new Map<bigint, Map<string, number>>();
  for (const { time, component, instance, values } of rows) {
    const known = instances.get(component) ?? [];
    if (!known.includes(instance)) instances.set(component, [...known, instance]);
    const number = (known.includes(instance) ? known.indexOf(instance) : known.length) + 1;
    const timeNs = nsOfIso(time);
    const cells = byTime.get(timeNs) ?? new Map<string, number>();
    byTime.set(timeNs, cells);
    for (const [i, metric] of metrics.entries()) {
      const value = values[i];
      if (value == null) continue;
      const column = `${services.of(component)}_${metric}${number > 1 ? `#${number}` : ''}`;
      columns[column] ??= { component, instance, metric };
      cells.set(column, value);
    }
  }
  const names = Object.keys(columns);
  const body = [...byTime]
    .sort(([a], [b]) => Number(a - b))
    .map(([timeNs, cells]) => [secondsOfNs(timeNs), ...names.map((name) => cells.get(name))]);
  return { columns, csv: csvOf([['time', ...names], ...body]) };
}

function writeLogsAndTraces(dir: string, { logs, spans }: Evidence, services: Services): void {
  const write = (name: string, header: string, rows: unknown[][]) => {
    if (rows.length > 0) writeFileSync(join(dir, name), `${header}\n${csvOf(rows)}`);
  };
  write(
    'logs.csv',
    'time,timestamp,container_name,message,level,pod_name',
    logs.map((line) => [
      line.time.slice(11, 16),
      nsOfIso(line.time),
      services.of(line.component),
      line.message,
      line.level,
      line.instance,
    ]),
  );
  write(
    'traces.csv',
    'time,traceID,spanID,serviceName,methodName,operationName,startTimeMillis,startTime,duration,statusCode,parentSpanID',
    spans.map(({ start, trace_id, span_id, component, name, duration_ms, status, code, parent_span_id }) => {
      const times = [nsOfIso(start) / NS_PER_MS, nsOfIso(start) / NS_PER_US, Math.round(duration_ms * 1000)];
      const number = { ok: 0, unset: '', error: Math.max(GRPC_CODES.indexOf(code ?? ''), 0) || 2 }[status];
      return [
        start.slice(11, 16),
        trace_id,
        span_id,
        services.of(component),
        name,
        name,
        ...times,
        number,
        parent_span_id,
      ];
    }),
  );
}

function sourceOf(
  testbed: PublicTestbed,
  hidden: HiddenTestbed,
  label: Label,
  isOnset: boolean,
): RcaevalSide['source'] {
  const { name, licence, sources = [] } = testbed.benchmark;
  const given = readProvenance(hidden.hiddenDir, label.case_id)?.source;
  const source = sources.find((source) => source.name === given) ?? (sources.length === 1 ? sources[0] : undefined);
  if (label.origin === 'collected' && source) {
    const { cases: _cases, ...rest } = source;
    return rest;
  }
  return {
    name,
    credit: `Exported from the Faultbed testbed ${name}.`,
    licence,
    labels: 'Copied from that testbed, without the records of its checks.',
    reported_at_is_onset: isOnset,
    notes: label.origin === 'simulated' ? ['These cases were simulated, not recorded on a running system.'] : [],
  };
}

export const rcaeval: ExportFormat = {
  showsLabels: "a case's folder is named for its cause",
  refuses: ({ cause_id }) => (cause_id === NO_FAULT ? 'RCAEval has no place for a case with no fault' : undefined),
  async write({ testbed, dir, cases }) {
    const hidden = new HiddenTestbed(testbed);
    const [services, units] = [new Services(), metricNotesOf(testbed.publicDir)];
    const notes = new Set<string>();
    for await (const { id, label, evidence } of cases) {
      if (!label) continue;
      const { task, metrics } = evidence;
      const labelDir = join(
        dir,
        `${services.of(label.component ?? label.cause_id)}_${plain(label.fault ?? 'unknown')}`,
      );
      mkdirSync(labelDir, { recursive: true });
      const caseDir = join(labelDir, String(readdirSync(labelDir).length + 1));
      mkdirSync(caseDir);
      const onset = hidden.record(id)?.onset;
      notes.add(
        onset
          ? 'inject_time.txt holds the true onset of simulated cases, which agents in Faultbed are never told.'
          : 'inject_time.txt holds reported_at where the onset is not recorded.',
      );
      writeFileSync(join(caseDir, 'inject_time.txt'), `${nsOfIso(onset ?? task.reported_at) / NS_PER_S}\n`);
      const { columns, csv } = wideTable(metrics, services);
      writeFileSync(join(caseDir, 'data.csv'), csv);
      writeLogsAndTraces(caseDir, evidence, services);
      const { window, allowed_causes, faults, objectives } = task;
      const side: RcaevalSide = {
        format_version: FORMAT_VERSION,
        label,
        task: { window, allowed_causes, faults, objectives, notes: task.notes },
        topology: evidence.topology,
        source: sourceOf(testbed, hidden, label, Boolean(onset)),
        services: Object.fromEntries([...services.names].map(([component, service]) => [service, component])),
        apostrophes: true,
        columns,
        metrics: Object.fromEntries(Object.entries(units).filter(([name]) => metrics.columns.includes(name))),
      };
      writeJson(join(caseDir, RCAEVAL_SIDE_FILE), side);
    }
    return [...notes];
  },
};
