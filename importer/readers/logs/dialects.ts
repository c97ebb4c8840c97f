import type { Attributes } from '../../files/input-file.js';
import { isNameOf } from './fields.js';
import { levelOfPriority } from './levels.js';

const HOLE = /\{\{|\}\}|\{[@$]?(\w+)(?:,-?\d+)?(:[^}]*)?\}/g;

/** Fills in a Serilog template. `formatted` has the text of each hole that states a format. */
function rendered(template: string, record: Record<string, unknown>, formatted: unknown[]): string {
  let next = 0;
  return template.replace(HOLE, (hole, name?: string, format?: string) => {
    if (name === undefined) return hole[0] ?? '';
    const value = (format ? formatted[next++] : undefined) ?? (Object.hasOwn(record, name) ? record[name] : hole);
    return typeof value === 'string' ? value : JSON.stringify(value);
  });
}

/** Serilog's compact form, which leaves out the level of information. */
function ofCompactSerilog(record: Record<string, unknown>): Record<string, unknown> {
  const {
    '@t': time,
    '@m': text,
    '@mt': template,
    '@l': level,
    '@x': error,
    '@r': formatted,
    '@tr': trace,
    ...rest
  } = record;
  const message = text ?? rendered(String(template ?? ''), record, Array.isArray(formatted) ? formatted : []);
  // Its properties are the caller's, and may have any name.
  const isTaken = (name: string) => /^(?:time|timestamp|message|level)$/i.test(name);
  const properties = Object.entries(rest).map(([name, value]) => [isTaken(name) ? `property.${name}` : name, value]);
  return {
    ...Object.fromEntries(properties),
    time,
    level: level ?? 'info',
    message: [message, error].filter(Boolean).join('\n'),
    ...(trace !== undefined && { trace_id: trace }),
  };
}

/** A record of a logger that does not simply name its fields, with the usual names. */
export function withUsualNames(record: Record<string, unknown>): Record<string, unknown> {
  if ('@t' in record && ('@mt' in record || '@m' in record || '@x' in record)) return ofCompactSerilog(record);
  if (typeof record.MessageTemplate === 'string' && !('RenderedMessage' in record))
    return { ...record, message: rendered(record.MessageTemplate, { ...(record.Properties as Attributes) }, []) };
  if ('__REALTIME_TIMESTAMP' in record) return { level: levelOfPriority(Number(record.PRIORITY)), ...record };
  if ('short_message' in record && typeof record.level === 'number')
    return { ...record, level: levelOfPriority(record.level) };
  // Kubernetes gives a verbosity to all but its errors.
  if ('ts' in record && 'caller' in record && !Object.keys(record).some((key) => isNameOf('level', key))) {
    if (typeof record.v === 'number') return { level: 'info', ...record };
    if ('err' in record) return { level: 'error', ...record };
  }
  // MongoDB
  if ('s' in record && 'c' in record && typeof record.t === 'object') return { level: record.s, ...record };
  const { instant } = record as { instant?: { epochSecond?: number; nanoOfSecond?: number } };
  if (!instant?.epochSecond) return record;
  // Log4j
  return {
    time: `${instant.epochSecond}.${String(instant.nanoOfSecond ?? 0).padStart(9, '0')}`,
    ...record,
    instant: null,
  };
}
