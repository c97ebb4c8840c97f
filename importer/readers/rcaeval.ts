import { z } from 'zod';
import type { RcaevalSide } from '../../contract/collected.js';
import { InputError } from '../../contract/errors.js';
import { NS_PER_S, NS_PER_US } from '../../contract/nanoseconds.js';
import { unguardCell } from '../../contract/sheet.js';
import { BadRow, checked, required } from '../files/bad-row.js';
import { eachNamedRow, eachRecord, type NamedRow } from '../files/csv.js';
import type { InputFile, Measurements } from '../files/input-file.js';
import { eachDocument } from '../files/json-documents.js';
import { measurement } from '../files/numbers.js';
import { unixTime } from '../files/times.js';
import { levelIn, levelOf } from './logs/levels.js';

type Side = RcaevalSide | undefined;
type Column = RcaevalSide['columns'][string];

function columnOf(name: string, side: Side): Column {
  const known = side?.columns[name];
  const [, component, metric] = /^([^_]+)_(.+)$/.exec(name) ?? [];
  if (known) return known;
  if (component && metric) return { component, instance: component, metric };
  throw new BadRow(`the column "${name}" is not named <service>_<metric>`);
}

export function readRcaevalMetrics(file: InputFile, side: Side): Promise<void> {
  for (const [metric, { unit, meaning }] of Object.entries(side?.metrics ?? {}))
    file.describeMetric(metric, unit, meaning);
  if (file.path.endsWith('.json')) return readMetricsJson(file);
  // Some files are two tables side by side, each with a time column of its own.
  let groups: Map<string, Column & { clock: number; cells: [number, string][] }> | undefined;
  return eachRecord(file, (cells, line) => {
    if (!groups) {
      let clock = cells.indexOf('time');
      if (clock < 0)
        throw new InputError(`the header has no "time" column. It begins: ${cells.slice(0, 4).join(', ')}`);
      groups = new Map();
      for (const [i, name] of cells.entries()) {
        if (/^time(?:\.\d+)?$/.test(name)) clock = i;
        else if (name) {
          file.row(line, () => {
            const column = columnOf(name, side);
            const key = JSON.stringify([clock, column.component, column.instance]);
            groups?.set(key, { ...column, clock, cells: [...(groups.get(key)?.cells ?? []), [i, column.metric]] });
          });
        }
      }
      return;
    }
    for (const { component, instance, clock, cells: places } of groups.values()) {
      const values: Measurements = [];
      for (const [i, metric] of places) {
        file.row(`${line} (column ${i + 1})`, () => {
          const value = measurement(cells[i]);
          if (value !== null) values.push([metric, value]);
        });
      }
      if (values.length > 0)
        file.row(`${line} (${component})`, () =>
          file.metrics(unixTime(cells[clock], NS_PER_S), component, instance, values),
        );
    }
  });
}

function readMetricsJson(file: InputFile): Promise<void> {
  const schema = z.record(z.string(), z.array(z.tuple([z.unknown(), z.unknown()])));
  return eachDocument(file, (document) => {
    for (const [name, points] of Object.entries(checked(schema, document))) {
      for (const [time, raw] of points) {
        file.row(name, () => {
          const [{ component, metric }, value] = [columnOf(name, undefined), measurement(raw)];
          if (value !== null) file.metrics(unixTime(time, NS_PER_S), component, component, [[metric, value]]);
        });
      }
    }
  });
}

/** Reads named rows, less the apostrophes that Faultbed's export puts before formulas. */
function eachRow(file: InputFile, side: Side, needed: string[], read: (row: NamedRow) => void): Promise<void> {
  return eachNamedRow(file, needed, (row) => {
    if (side?.apostrophes) for (const name of Object.keys(row)) row[name] &&= unguardCell(row[name]);
    read(row);
  });
}

export function readRcaevalLogs(file: InputFile, side: Side): Promise<void> {
  return eachRow(file, side, ['timestamp', 'container_name', 'message'], (row) => {
    const service = required(row.container_name, 'container_name');
    const component = side?.services[service] ?? service;
    const message = row.message ?? '';
    const given = ['req_path', 'error', 'node_name'].filter((name) => row[name]);
    file.log(unixTime(row.timestamp), {
      component,
      instance: row.pod_name || component,
      level: row.level ? levelOf(row.level) : levelIn(message),
      message,
      attributes: Object.fromEntries(given.map((name) => [name, row[name] ?? ''])),
    });
  });
}

export function readRcaevalTraces(file: InputFile, side: Side): Promise<void> {
  return eachRow(file, side, ['traceID', 'spanID', 'serviceName', 'startTime', 'duration'], (row) => {
    const service = required(row.serviceName, 'serviceName');
    const code = measurement(row.statusCode);
    // A gRPC status or an HTTP one.
    const failed = code !== null && code !== 0 && (code < 100 || code >= 500);
    file.span(unixTime(row.startTime, NS_PER_US), {
      trace_id: required(row.traceID, 'traceID'),
      span_id: required(row.spanID, 'spanID'),
      parent_span_id: row.parentSpanID || null,
      component: side?.services[service] ?? service,
      name: row.operationName || row.methodName || '',
      duration_ms: Number(unixTime(row.duration, NS_PER_US)) / 1e6,
      status: code === null ? 'unset' : failed ? 'error' : 'ok',
      attributes: code ? { status_code: code } : undefined,
    });
  });
}
