import { InputError } from '../../contract/errors.js';
import type { FileEntry } from '../../contract/incident.js';
import type { InputFile, Reader } from '../files/input-file.js';
import { eachDocument } from '../files/json-documents.js';
import { jsonStartIn } from '../files/json-keys.js';
import { TimeReader, type TimeSettings } from '../files/times.js';
import { cloudwatchReader } from './cloudwatch.js';
import { binaryFormat } from './foreign-formats.js';
import { type Format, isDocumentFormat, recognise } from './formats.js';
import { jaegerReader } from './jaeger.js';
import { hasTime } from './logs/line-start.js';
import { readLogLines } from './logs/lines.js';
import { LogRows } from './logs/rows.js';
import { readCsvLogs } from './logs/table.js';
import { lokiReader } from './loki.js';
import { readMetricsCsv } from './metrics-csv.js';
import { otlpReader } from './otlp.js';
import { prometheusReader } from './prometheus.js';
import { spanRowsReader } from './span-rows.js';
import { zipkinReader } from './zipkin.js';

/** How many lines Loki, logcli and Grafana give unless asked for more. */
const LOKI_LIMITS = [100, 1000, 5000];

function formatOf({ path }: InputFile, head: string, entry: FileEntry): Format {
  const { format, foreign } = recognise(path, head, entry.fields);
  if (!entry.format || binaryFormat(head)) {
    if (!format) throw new InputError(`${path}: this is ${foreign}`);
    return format;
  }
  // An empty reply of Loki's looks like one of Prometheus's.
  const isAlike = format === entry.format || (format === 'prometheus' && entry.format === 'loki');
  if (format && isDocumentFormat(format) && !isAlike && !entry.fields)
    throw new InputError(`${path}: this is in the format ${format}, not ${entry.format}. Leave "format" out.`);
  return entry.format;
}

/** Reads one of a team's files, in the format that it is said to have or else is recognised to have. */
export function telemetryReader(
  entry: FileEntry,
  settings: TimeSettings,
  onNotice?: (message: string) => void,
): Reader {
  return async (file) => {
    const head = await file.head();
    const format = formatOf(file, head, entry);
    file.format = format;
    if (!head.trim()) return;
    const times = new TimeReader({
      near: settings.near,
      zone: entry.time_zone ?? settings.zone,
      dateOrder: entry.date_order ?? settings.dateOrder,
      onNote: (note) => file.note(note),
    });
    const logs = new LogRows(file, times, entry);
    const isLaidOut = /^\s*(?:\[\s*[{\]]|\{[ \t]*[\r\n])/.test(head.slice(Math.max(0, jsonStartIn(head))));
    const readRecords = (document: unknown, at: string) => {
      for (const record of [document].flat()) file.row(at, () => logs.addRecord(record));
    };
    const readers: Record<Format, () => Promise<void> | undefined> = {
      otlp: () => eachDocument(file, otlpReader(file, entry)),
      jaeger: () => eachDocument(file, jaegerReader(file)),
      zipkin: () => eachDocument(file, zipkinReader(file, entry)),
      spans() {
        const read = spanRowsReader(head);
        if (!read) throw new InputError(`${file.path}: this is not a case's traces.jsonl, nor a known CSV of spans.`);
        return read(file);
      },
      prometheus: () => eachDocument(file, prometheusReader(file, entry, onNotice)),
      'metrics-csv': () => readMetricsCsv(file, times, entry),
      async loki() {
        await eachDocument(file, lokiReader(logs));
        const lines = file.contents.rows.logs;
        if (LOKI_LIMITS.includes(lines))
          file.warn(`It has exactly ${lines} lines, so the query's limit may have cut it short.`);
      },
      cloudwatch: () => eachDocument(file, cloudwatchReader(logs)),
      'csv-logs': () => readCsvLogs(logs),
      'json-logs': () => (isLaidOut ? eachDocument(file, readRecords) : readLogLines(logs)),
      async 'plain-logs'() {
        await readLogLines(logs);
        if (file.contents.rows.logs === 0 && file.firstUnread && !head.split('\n').some(hasTime)) {
          throw new InputError(
            `${file.path}: this is text of no known format, and no line of it has a date and time. No row of this file could be read. If these are logs, save them with their times, as "kubectl logs --timestamps" does.`,
          );
        }
      },
    };
    await readers[format]();
  };
}
