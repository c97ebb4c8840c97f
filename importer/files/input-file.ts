import { InputError } from '../../contract/errors.js';
import type { LogLine, Span } from '../../contract/telemetry.js';
import { BadRow } from './bad-row.js';
import { eachLine, MAX_ROW_BYTES, textOf } from './streams.js';

export type Attributes = NonNullable<Span['attributes']>;
export type Measurements = [metric: string, value: number][];

/** Where readers put what they read. Each of the three signals says whether it had a use for the row. */
export interface Sink {
  metrics(timeNs: bigint, component: string, instance: string, values: Measurements): boolean;
  log(timeNs: bigint, line: Omit<LogLine, 'time'>): boolean;
  span(startNs: bigint, span: Omit<Span, 'start'>): boolean;
  describeMetric(metric: string, note: { unit: string; meaning: string }): void;
}

export const DEAF_SINK: Sink = { metrics: () => false, log: () => false, span: () => false, describeMetric() {} };

export interface UnreadRow {
  file: string;
  /** A line number, or a place in a JSON document. */
  at: string;
  reason: string;
}

/** One file being read. It passes rows on to a sink, and accounts for every one of them. */
export class InputFile {
  readonly counts = { kept: 0, outside_window: 0, unread: 0 };
  firstUnread: UnreadRow | undefined;

  constructor(
    readonly path: string,
    private readonly sink: Sink,
    private readonly onUnread: (row: UnreadRow) => void,
    private readonly signal?: AbortSignal,
  ) {}

  text(): AsyncGenerator<string> {
    return textOf(this.path, this.signal);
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

  metrics(...row: Parameters<Sink['metrics']>): void {
    if (row[3].length > 0) this.count(this.sink.metrics(...row));
  }

  log(...row: Parameters<Sink['log']>): void {
    this.count(this.sink.log(...row));
  }

  span(...row: Parameters<Sink['span']>): void {
    this.count(this.sink.span(...row));
  }

  describeMetric(metric: string, unit: string, meaning: string): void {
    this.sink.describeMetric(metric, { unit, meaning });
  }

  private count(kept: boolean): void {
    this.counts[kept ? 'kept' : 'outside_window']++;
  }
}

export type Reader = (file: InputFile) => Promise<void>;
