import { SCHEDULE_KEY } from '../../../contract/dormancy.js';
import type { Evidence } from '../../../contract/evidence.js';
import { findFieldSecrets, type SecretKind } from '../../../contract/secrets.js';

/** A string of the evidence, with the file and the field that hold it. */
export interface Text {
  file: string;
  field: string;
  value: string;
}

/** The schemas allow only a time in these. */
const TIME_FIELDS = new Set(['time', 'start']);
const TRACE_ID = /^[0-9a-f]{1,32}$/;

/** Each distinct string of the telemetry files. Most rows repeat others' words, so this is far less to search. */
export function textsOf({ topology, metrics, logs, spans, changes, series = [], objects = [] }: Evidence): Text[] {
  const files = {
    'topology.json': topology,
    'metrics.csv': [
      { column: metrics.columns },
      metrics.rows.map(({ component, instance }) => ({ component, instance })),
    ],
    // A line that prints its own time tells no more than its `time` does.
    'logs.jsonl': logs.map((line) => ({ ...line, message: line.message.replaceAll(line.time, '') })),
    'traces.jsonl': spans,
    'changes.jsonl': changes,
    'series.om': series.flatMap(({ help, series: own }) => own.map(({ name, labels }) => ({ name, help, labels }))),
    'objects.jsonl': objects,
  };
  return Object.entries(files).flatMap(([file, content]) => {
    const byField = new Map<string, Set<string>>();
    const visit = (value: unknown, field: string, depth: number): void => {
      if (typeof value === 'string') {
        const routine = depth === 1 && (TIME_FIELDS.has(field) || (field.endsWith('_id') && TRACE_ID.test(value)));
        // The time that a change is set for tells no more than the time of one that holds at once.
        if (routine || field === SCHEDULE_KEY || (field === 'diff' && value.startsWith(`${SCHEDULE_KEY}: `))) return;
        const values = byField.get(field);
        if (values) values.add(value);
        else byField.set(field, new Set([value]));
      } else if (Array.isArray(value)) {
        for (const item of value) visit(item, field, depth);
      } else if (typeof value === 'object' && value !== null) {
        for (const key in value) {
          if (depth > 0) visit(key, 'a key', depth + 1);
          visit(Reflect.get(value, key), key, depth + 1);
        }
      }
    };
    visit(content, '', 0);
    return [...byField].flatMap(([field, values]) => Array.from(values, (value) => ({ file, field, value })));
  });
}

export type Sensitive = { kind: SecretKind | 'card'; where: string };

/** Names set aside for examples belong to nobody. */
const RESERVED_DOMAIN = /(?:[@.]example\.(?:com|net|org)|\.(?:example|invalid|test|localhost))$/i;
/** A span's id has sixteen hexadecimal digits, which may all be decimal. */
const CARD_NUMBER = /(?<![\w.-]|span_?[iI]d\W{1,5})(?:4\d{3}|5[1-5]\d\d|6011)([ -]?)\d{4}\1\d{4}\1\d{4}(?![\w.-])/g;

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  return digits.reduce((sum, digit, i) => sum + (i % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit), 0) % 10 === 0;
}

/** Says where each kind of secret is, and never what it is: the report is passed around. */
export function sensitiveIn(texts: readonly Text[]): Sensitive[] {
  const places = new Map<string, Sensitive>();
  for (const { file, field, value } of texts) {
    const kinds: Sensitive['kind'][] = findFieldSecrets(field, value)
      .filter((secret) => secret.kind !== 'email' || !RESERVED_DOMAIN.test(secret.value))
      .map(({ kind }) => kind);
    if (value.match(CARD_NUMBER)?.some(passesLuhn)) kinds.push('card');
    for (const kind of kinds) places.set(`${kind} ${file} ${field}`, { kind, where: `${file}, in "${field}"` });
  }
  return [...places.values()];
}
