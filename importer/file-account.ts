import type { LogLine } from '../contract/telemetry.js';
import type { InputFile } from './files/input-file.js';

const NAMES_SHOWN = 20;
const SAMPLE_CHARACTERS = 200;

/** What was understood of one file, or of one query's replies. */
export interface FileAccount {
  path: string;
  format: string;
  signals: string[];
  kept: number;
  outside_window: number;
  unread: number;
  copies: number;
  /** Of all the rows that were read. */
  times: { first: string; last: string } | null;
  /** The first few by name. */
  components: string[];
  metrics: string[];
  levels: Partial<Record<LogLine['level'], number>>;
  sample: string | null;
  /** The choices that were made in reading it. */
  notes: string[];
  warnings: string[];
}

export function accountOf(file: InputFile, redact: (text: string) => string): FileAccount {
  const { path, format = 'unknown', counts, contents, remarks } = file;
  const names = (all: Set<string>) => [...all].sort().slice(0, NAMES_SHOWN).map(redact);
  const sample = contents.sample === undefined ? null : redact(contents.sample);
  return {
    path,
    format,
    signals: Object.entries(contents.rows).flatMap(([signal, rows]) => (rows > 0 ? signal : [])),
    ...counts,
    times: contents.times,
    components: names(contents.components),
    metrics: names(contents.metrics),
    levels: contents.levels,
    sample: sample && sample.length > SAMPLE_CHARACTERS ? `${sample.slice(0, SAMPLE_CHARACTERS)}…` : sample,
    notes: [...remarks.notes].map(redact),
    warnings: [...remarks.warnings].map(redact),
  };
}
