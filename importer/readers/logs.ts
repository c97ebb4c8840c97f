import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../../contract/errors.js';
import { BadRow, required } from '../files/bad-row.js';
import type { Attributes, InputFile } from '../files/input-file.js';
import { eachDocument, parseExactly } from '../files/json-documents.js';
import { type TimeReader, unixTime, WRITTEN_TIME } from '../files/times.js';
import { flatten, levelIn, levelOf } from './conventions.js';
import type { Origin } from './otlp-values.js';

/** The usual names of each field, without case and punctuation. */
const FIELDS = {
  time: ['time', 'timestamp', 'ts', 'timeunixnano', 'datetime', 'asctime', 'date', 't'],
  component: ['component', 'service', 'servicename', 'app', 'application', 'containername', 'kubernetescontainername'],
  instance: ['instance', 'serviceinstanceid', 'pod', 'podname', 'kubernetespodname', 'hostname', 'host'],
  level: ['level', 'severity', 'severitytext', 'levelname', 'loglevel', 'lvl'],
  message: ['message', 'msg', 'log', 'body', 'event', 'text'],
  trace: ['traceid'],
};

function readRecord(file: InputFile, record: unknown, times: TimeReader, given: Origin): void {
  if (typeof record !== 'object' || record === null || Array.isArray(record))
    throw new BadRow('it is not a JSON object');
  const attributes: Attributes = flatten(record);
  const names = new Map(Object.keys(attributes).map((name) => [name.toLowerCase().replace(/[^a-z]/g, ''), name]));
  const take = (field: keyof typeof FIELDS) => {
    const name = names.get(FIELDS[field].find((known) => names.has(known)) ?? '?') ?? '';
    const value = attributes[name];
    delete attributes[name];
    return value === undefined || value === '' ? undefined : String(value);
  };
  const timeNs = times.read(required(take('time'), 'time, timestamp or ts'));
  // Many loggers use "component" for a part of the program, so the incident file has the last word.
  const component = required(
    given.component ?? take('component')?.trim(),
    'service or component. Give this file a "component"',
  );
  const [message = '', level] = [take('message')?.trimEnd(), take('level')];
  file.log(timeNs, {
    component,
    instance: given.instance ?? take('instance') ?? component,
    level: level === undefined ? levelIn(message) : levelOf(level),
    message,
    trace_id: take('trace')?.toLowerCase(),
    attributes,
  });
}

/** Reads logs with one JSON object a line or, if `laidOut`, in an array or over several lines each. */
export function readJsonLogs(file: InputFile, times: TimeReader, given: Origin, laidOut: boolean): Promise<void> {
  if (!laidOut) return file.lines((line) => readRecord(file, parseExactly(line), times, given));
  return eachDocument(file, (document) => {
    for (const record of [document].flat()) readRecord(file, record, times, given);
  });
}

const MAX_ENTRY_CHARACTERS = 65_536;
const LEADING_UNIX_TIME = /^\[?(\d{10}(?:\.\d+|\d{3}|\d{6}|\d{9})?)\b/;
/** The lines of a Java, Python or Go stack trace that are not indented. */
const TRACE_LINE =
  /^(?:\s|Caused by|Traceback|During handling|The above|goroutine |[\w.$/]*(?:Exception|Error)\b|[\w./]+\(|[}\]]|-----|[\w+/=]{40,}$)/;

/** Reads plain logs. An entry begins with a line that has a time near its start, and takes its stack trace with it. */
export async function readPlainLogs(file: InputFile, times: TimeReader, given: Origin): Promise<void> {
  const { component, instance = component } = given;
  if (!component || !instance) {
    throw new InputError(`${file.path}: plain logs do not say whose they are. Give this file a "component".`);
  }
  let entry: { timeNs: bigint; message: string } | undefined;
  const close = () => {
    if (entry) file.log(entry.timeNs, { component, instance, level: levelIn(entry.message), message: entry.message });
    entry = undefined;
  };
  await file.lines((raw) => {
    const line = (raw.includes('\x1b') ? stripVTControlCharacters(raw) : raw).replace(/[\u00a0\u202f]/g, ' ').trimEnd();
    const written = /^\s{2}|^\t/.test(line) && entry ? null : WRITTEN_TIME.exec(line.slice(0, 120));
    const unix = LEADING_UNIX_TIME.exec(line);
    const found = unix ?? written;
    if (!found) {
      const inKey = entry?.message.includes('-----BEGIN') && !entry.message.includes('-----END');
      if (!entry || !(inKey || TRACE_LINE.test(line))) throw new BadRow('it has no date and time');
      if (entry.message.length > MAX_ENTRY_CHARACTERS) throw new BadRow('the entry that it continues is too long');
      entry.message += `\n${line}`;
      return;
    }
    close();
    const timeNs = unix ? unixTime(unix[1]) : times.ofMatch(found);
    const atStart = /^\s*\[?$/.test(line.slice(0, found.index));
    entry = { timeNs, message: atStart ? line.slice(found.index + found[0].length).replace(/^\]?\s*/, '') : line };
  });
  close();
}
