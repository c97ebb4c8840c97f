import type { FileEntry } from '../../contract/incident.js';
import { jsonStartIn, keysIn } from '../files/json-keys.js';
import { findTable } from '../files/table.js';
import { binaryFormat, foreignJson, foreignText, namesSpans, UNKNOWN_SPANS } from './foreign-formats.js';
import { isNameOf } from './logs/fields.js';
import { hasTime } from './logs/line-start.js';
import { holdsLogs } from './logs/table.js';
import { spanRowsReader } from './span-rows.js';

export type Format = NonNullable<FileEntry['format']>;

/** A format that is read, or what the file is instead, worded to follow "this is". */
export type Recognised = { format: Format; foreign?: never } | { format?: never; foreign: string };

/** Each format of whole JSON documents, by a key that only it has. */
const DOCUMENTS: [Format, RegExp][] = [
  ['otlp', /^(?:result\.|trace\.)?(?:resource(?:Spans|Logs|Metrics)|batches)$/],
  ['jaeger', /^(?:data\.)?spans\.(?:spanID|traceID)$/],
  ['loki', /^(?:(?:data\.)?result\.|streams\.)(?:stream|entries)$|^stream\./],
  ['cloudwatch', /^(?:logEvents|MetricDataResults|Datapoints|events\.(?:message|ingestionTime)|results\.field)$/],
  ['cloudwatch', /^(?:searchedLogStreams|nextForwardToken|statistics\.recordsMatched)$/],
  ['prometheus', /^(?:errorType|(?:data\.)?resultType|data\.result|result\.metric)$/],
];

export const isDocumentFormat = (format: Format) => format === 'zipkin' || DOCUMENTS.some(([name]) => name === format);

function jsonFormat(json: string, stated: FileEntry['fields']): Recognised | undefined {
  const keys = keysIn(json);
  const all = [...keys];
  const has = (...names: string[]) => names.every((name) => keys.has(name));
  const hasTime = all.some((key) => key === stated?.time || key === 'instant' || isNameOf('time', key));
  const hasMessage = all.some((key) => key === stated?.message || /^@mt?$/.test(key) || isNameOf('message', key));
  if (hasTime && hasMessage) return { format: 'json-logs' };
  const isZipkin = ['localEndpoint', 'binaryAnnotations', 'annotations', 'duration', 'kind'].some((key) =>
    keys.has(key),
  );
  if (has('traceId', 'id') && isZipkin) return { format: 'zipkin' };
  const format = DOCUMENTS.find(([, pattern]) => all.some((key) => pattern.test(key)))?.[0];
  if (format) return { format };
  if (has('metric') && !hasTime && (has('values') || has('value') || has('histograms')))
    return { format: 'prometheus' };
  if (/^\s*\{\s*"data"\s*:\s*(?:\[\s*\]|null)/.test(json)) return { format: 'jaeger' };
  if (/^\s*(?:\{\s*"events"\s*:\s*\[\s*\]|\[\s*\[\s*\{\s*"field")/.test(json)) return { format: 'cloudwatch' };
  const foreign = foreignJson(keys);
  if (foreign) return { foreign };
  return hasTime || all.length === 0 ? { format: 'json-logs' } : undefined;
}

function unknownJson(json: string): Recognised {
  const keys = [...keysIn(json)].filter((key) => !key.includes('.')).slice(0, 8);
  return {
    foreign: `JSON of no known format, with the keys ${keys.join(', ')}. No row of this file could be read. If these are logs, give this file "fields: { time: NAME, message: NAME }".`,
  };
}

/** Tells a file's format from the start of its text. Its name decides only that it is a table. */
export function recognise(path: string, head: string, stated: FileEntry['fields'] = {}): Recognised {
  const foreign = binaryFormat(head) ?? foreignText(head);
  if (foreign) return { foreign };
  if (spanRowsReader(head)) return { format: 'spans' };
  const linesOf = (text: string) => text.split(/\r\n?|\n/, 200);
  const isEntry = (line: string) => !/^\s*["{]|^\s*\[\s*[{[]|^\s{2}/.test(line) && hasTime(line);
  const isNamedTable = /\.[ct]sv(?:\.gz)?$/i.test(path) || head.startsWith('**CloudWatch Logs Insights**');
  const jsonAt = jsonStartIn(head);
  if (jsonAt === 0 || (jsonAt > 0 && !isNamedTable)) {
    const found = jsonFormat(head.slice(jsonAt), stated);
    // A program that logs text may print a document too, and a banner above JSON may have a date.
    const entries = linesOf(head).filter(isEntry).length;
    if (entries === 0) return found ?? unknownJson(head.slice(jsonAt));
    const isOnlyBanner = entries === 1 && linesOf(head.slice(0, jsonAt)).some(isEntry);
    if (found?.format && (isOnlyBanner || found.format === 'json-logs')) return found;
  }
  const table = findTable(head, stated.time);
  if (!isNamedTable && (!table || linesOf(head).slice(0, table.line).some(isEntry))) return { format: 'plain-logs' };
  if (stated.message || (table && holdsLogs(table))) return { format: 'csv-logs' };
  const header = table?.header ?? linesOf(head)[0]?.split(/\W+/) ?? [];
  return namesSpans(header.map((name) => name.replaceAll(' ', '')))
    ? { foreign: UNKNOWN_SPANS }
    : { format: 'metrics-csv' };
}
