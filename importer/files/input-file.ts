import { InputError } from '../../contract/errors.js';
import type { LogLine, Span } from '../../contract/telemetry.js';
import { BadRow } from './bad-row.js';
import { Contents } from './contents.js';
import { eachLine, headOf, MAX_ROW_BYTES, textOf } from './streams.js';

export type Attributes = NonNullable<Span['attributes']>;
export type Measurements = [metric: string, value: number][];

/** Where readers put what they read. Each of the three signals says whether it had a use for the row. */
export interface Sink {
  metrics(timeNs: bigint, component: string, instance: string, values: Measurements, from: InputFile): boolean;
  log(timeNs: bigint, line: Omit<LogLine, 'time'>, from: InputFile): boolean;
  span(startNs: bigint, span: Omit<Span, 'start'>, from: InputFile): boolean;
  describeMetric(metric: string, note: { unit: string; meaning: string }): void;
}

export const DEAF_SINK: Sink = { metrics: () => false, log: () => false, span: () => false, describeMetric() {} };

export interface UnreadRow {
  file: string;
  /** A line number, or a place in a JSON document. */
  at: string;
  reason: string;
}

export interface FileSettings {
  signal?: AbortSignal | undefined;
  encoding?: string | undefined;
  /** Whether bytes that are not text get a warning only, as in a public set, which its user cannot save again. */
  lenient?: boolean | undefined;
}

const MAX_REMARKS = 10;

/** One file, or one query's replies, being read. It passes rows on to a sink, and accounts for every one of them. */
export class InputFile {
  readonly counts = { kept: 0, outside_window: 0, unread: 0, copies: 0 };
  readonly contents = new Contents();
  /** Choices that were made in reading it, and what may be wrong with it. */
  readonly remarks = { notes: new Set<string>(), warnings: new Set<string>() };
  format: string | undefined;
  firstUnread: UnreadRow | undefined;

  constructor(
    readonly path: string,
    private readonly sink: Sink,
    private readonly onUnread: (row: UnreadRow) => void,
    readonly settings: FileSettings = {},
  ) {}

  text(): AsyncGenerator<string> {
    const { encoding = 'UTF-8', lenient } = this.settings;
    const onBadText = (line: number) => {
      if (lenient)
        return this.warn(`Line ${line}, and maybe others, is not ${encoding} text. Bad bytes are now \uFFFD.`);
      throw new InputError(
        `${this.path}:${line}: this is not ${encoding} text. Save it as UTF-8, or give this file its encoding, as in "encoding: windows-1252".`,
      );
    };
    return textOf(this.path, { ...this.settings, onBadText });
  }

  head(characters?: number): Promise<string> {
    return headOf(this.path, this.settings.encoding, characters);
  }

  note(text: string): void {
    if (this.remarks.notes.size < MAX_REMARKS) this.remarks.notes.add(text);
  }

  warn(text: string): void {
    if (this.remarks.warnings.size < MAX_REMARKS) this.remarks.warnings.add(text);
  }

  /** Reads each line that is not blank as a row. */
  lines(read: (line: string, number: number) => void): Promise<void> {
    return eachLine(this.text(), (line, number) => {
      if (line === null) this.unread(number, `the line is over the limit of ${MAX_ROW_BYTES} bytes`);
      else if (line.trim()) this.row(number, () => read(line, number));
    });
  }

  /** Reads one row. A bad row is counted; an ambiguity stops the import, with the row's place. */
  row(at: number | string, read: () => void): void {
    try {
      read();
    } catch (error) {
      if (error instanceof BadRow) this.unread(at, error.message);
      else if (!(error instanceof InputError) || error.message.startsWith(this.path)) throw error;
      else throw new InputError(`${this.path}:${at}: ${error.message}`);
    }
  }

  unread(at: number | string, reason: string): void {
    const row = { file: this.path, at: String(at), reason };
    this.counts.unread++;
    this.firstUnread ??= row;
    this.onUnread(row);
  }

  metrics(timeNs: bigint, component: string, instance: string, values: Measurements): void {
    if (values.length === 0) return;
    const kept = this.count(this.sink.metrics(timeNs, component, instance, values, this));
    for (const [metric] of values) this.contents.addMetric(metric);
    this.contents.addInstance(component, instance);
    this.contents.add('metrics', timeNs, component, kept, () => values.map((pair) => pair.join(' is ')).join(', '));
  }

  /** `statedLevel` is the row's own word for its level, if it has a field for that. */
  log(timeNs: bigint, line: Omit<LogLine, 'time'>, statedLevel?: string): void {
    const kept = this.count(this.sink.log(timeNs, line, this));
    this.contents.addLine(line, statedLevel);
    this.contents.addInstance(line.component, line.instance);
    this.contents.add('logs', timeNs, line.component, kept, () => `[${line.level}] ${line.message}`);
  }

  span(startNs: bigint, span: Omit<Span, 'start'>): void {
    const kept = this.count(this.sink.span(startNs, span, this));
    this.contents.add('traces', startNs, span.component, kept, () => `${span.name} took ${span.duration_ms} ms`);
  }

  /** A row that was counted as kept turned out to be there already. */
  copy(): void {
    this.counts.kept--;
    this.counts.copies++;
  }

  describeMetric(metric: string, unit: string, meaning: string): void {
    this.sink.describeMetric(metric, { unit, meaning });
  }

  private count(kept: boolean): boolean {
    this.counts[kept ? 'kept' : 'outside_window']++;
    return kept;
  }
}

export type Reader = (file: InputFile) => Promise<void>;
