import type { FileEntry } from '../../contract/incident.js';
import type { Reader } from '../files/input-file.js';
import { headOf } from '../files/streams.js';
import { TimeReader, type TimeSettings } from '../files/times.js';
import { readJaeger } from './jaeger.js';
import { readJsonLogs, readPlainLogs } from './logs.js';
import { findHeader, readMetricsCsv } from './metrics-csv.js';
import { readOtlp } from './otlp.js';
import { readPrometheus } from './prometheus.js';

const JSON_START = /^\s*(?:\[\s*)?\{\s*"|^\{".*\}\s*$/m;

export function formatOf(path: string, head: string): NonNullable<FileEntry['format']> {
  const name = path.toLowerCase().replace(/\.gz$/, '');
  if (/\.[ct]sv$/.test(name)) return 'metrics-csv';
  const start = head.slice(0, 8192);
  if (!/\.(?:json|jsonl|ndjson)$/.test(name) && JSON_START.exec(start)?.index !== 0) {
    return findHeader(start)?.line === 1 ? 'metrics-csv' : 'plain-logs';
  }
  if (/(?<!\\)"(?:resource(?:Spans|Logs|Metrics)|batches)"\s*:\s*\[/.test(head)) return 'otlp';
  if (/(?<!\\)"(?:resultType|errorType)"\s*:/.test(start) && /"status"\s*:/.test(start)) return 'prometheus';
  if (/^\s*\{\s*"data"\s*:\s*\{\s*"result"/.test(start)) return 'prometheus';
  if (/"spans"\s*:\s*\[/.test(head) && /"traceID"\s*:/.test(head)) return 'jaeger';
  return /^\s*\{\s*"data"\s*:\s*(?:\[\s*\]|null)/.test(start) ? 'jaeger' : 'json-logs';
}

/** Reads one of a team's files, in the format that it is said to have or else seems to have. */
export function telemetryReader(
  entry: FileEntry,
  settings: TimeSettings,
  onNotice?: (message: string) => void,
): Reader {
  return async (file) => {
    const head = await headOf(file.path);
    const times = new TimeReader({
      near: settings.near,
      zone: entry.time_zone ?? settings.zone,
      dateOrder: entry.date_order ?? settings.dateOrder,
    });
    const readers = {
      otlp: () => readOtlp(file, entry),
      jaeger: () => readJaeger(file),
      prometheus: () => readPrometheus(file, entry, onNotice),
      'metrics-csv': () => readMetricsCsv(file, times, entry),
      'json-logs': () => readJsonLogs(file, times, entry, /^\s*(?:\[\s*\{|\{[ \t]*\r?\n)/.test(head)),
      'plain-logs': () => readPlainLogs(file, times, entry),
    };
    await readers[entry.format ?? formatOf(file.path, head)]();
  };
}
