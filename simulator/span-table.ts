import type { Span } from '../contract/telemetry.js';
import type { Reply } from './failures.js';

/** Traces and ids are signed 32-bit integers. */
export interface SpanRecord {
  trace: number;
  id: number;
  parent: number;
  component: string;
  instance: string;
  name: string;
  kind: NonNullable<Span['kind']>;
  peer: string | null;
  startUs: number;
  durationUs: number;
  code: string | null;
  attempt: number;
}

/** What many spans have in common. A run has a few thousand shapes at most. */
export type SpanShape = Pick<SpanRecord, 'component' | 'instance' | 'name' | 'kind' | 'peer' | 'code' | 'attempt'>;

/** One operation of one instance, as served or as called. */
export type SpanSource = Omit<SpanShape, 'code' | 'attempt'>;

/** Records the spans of one source, so that no object is made for each. */
export interface SpanWriter {
  write(
    trace: number,
    id: number,
    parent: number,
    startUs: number,
    durationUs: number,
    code: string | null,
    attempt: number,
    /** How it ended, of which the code tells less. It is counted, and not kept with the span. */
    reply?: Reply,
  ): void;
}

const BLOCK_BITS = 12;
const BLOCK_ROWS = 1 << BLOCK_BITS;

/**
 * Spans in the order that they were added, as rows of numbers. A retry storm makes a million of them. As objects
 * they would take four times the memory, and the garbage collector would copy each one twice.
 */
export class SpanTable implements Iterable<SpanRecord> {
  length = 0;
  /** Four to a row: trace, id, parent and shape. */
  private readonly words: Int32Array[] = [];
  /** Two to a row: start and duration. */
  private readonly times: Float64Array[] = [];
  readonly shapes: SpanShape[] = [];
  /** By instance, then name. */
  private readonly shapeNumbers = new Map<string, Map<string, number[]>>();

  constructor(spans: Iterable<SpanRecord> = []) {
    for (const span of spans) this.push(span);
  }

  push(span: SpanRecord): void {
    this.add(span.trace, span.id, span.parent, span.startUs, span.durationUs, this.shapeNumber(span));
  }

  /** Adds a span whose shape has been given its number. */
  add(trace: number, id: number, parent: number, startUs: number, durationUs: number, shape: number): void {
    const block = this.length >> BLOCK_BITS;
    const place = this.length++ & (BLOCK_ROWS - 1);
    if (place === 0) {
      this.words.push(new Int32Array(4 * BLOCK_ROWS));
      this.times.push(new Float64Array(2 * BLOCK_ROWS));
    }
    const words = this.words[block] as Int32Array;
    const times = this.times[block] as Float64Array;
    words[4 * place] = trace;
    words[4 * place + 1] = id;
    words[4 * place + 2] = parent;
    words[4 * place + 3] = shape;
    times[2 * place] = startUs;
    times[2 * place + 1] = durationUs;
  }

  trace(row: number): number {
    return this.word(row, 0);
  }

  id(row: number): number {
    return this.word(row, 1);
  }

  parent(row: number): number {
    return this.word(row, 2);
  }

  /** The place of a row's shape in `shapes`. */
  shapeOf(row: number): number {
    return this.word(row, 3);
  }

  shape(row: number): SpanShape {
    return this.shapes[this.shapeOf(row)] as SpanShape;
  }

  startUs(row: number): number {
    return this.time(row, 0);
  }

  durationUs(row: number): number {
    return this.time(row, 1);
  }

  /** The rows that pass a test, in order. */
  rowsWhere(passes: (row: number) => boolean): number[] {
    const rows: number[] = [];
    for (let row = 0; row < this.length; row++) if (passes(row)) rows.push(row);
    return rows;
  }

  spansOf(component: string): SpanRecord[] {
    const wanted = this.shapes.map((shape) => shape.component === component);
    const spans: SpanRecord[] = [];
    for (let row = 0; row < this.length; row++) if (wanted[this.shapeOf(row)]) spans.push(this.span(row));
    return spans;
  }

  span(row: number): SpanRecord {
    const { component, instance, name, kind, peer, code, attempt } = this.shape(row);
    return {
      trace: this.trace(row),
      id: this.id(row),
      parent: this.parent(row),
      component,
      instance,
      name,
      kind,
      peer,
      startUs: this.startUs(row),
      durationUs: this.durationUs(row),
      code,
      attempt,
    };
  }

  *[Symbol.iterator](): Iterator<SpanRecord> {
    for (let row = 0; row < this.length; row++) yield this.span(row);
  }

  private word(row: number, column: number): number {
    return (this.words[row >> BLOCK_BITS] as Int32Array)[4 * (row & (BLOCK_ROWS - 1)) + column] as number;
  }

  private time(row: number, column: number): number {
    return (this.times[row >> BLOCK_BITS] as Float64Array)[2 * (row & (BLOCK_ROWS - 1)) + column] as number;
  }

  shapeNumber({ component, instance, name, kind, peer, code, attempt }: SpanShape): number {
    let byName = this.shapeNumbers.get(instance);
    if (!byName) {
      byName = new Map();
      this.shapeNumbers.set(instance, byName);
    }
    let numbers = byName.get(name);
    if (!numbers) {
      numbers = [];
      byName.set(name, numbers);
    }
    for (const number of numbers) {
      const known = this.shapes[number] as SpanShape;
      const sameCall = known.peer === peer && known.kind === kind && known.component === component;
      if (sameCall && known.code === code && known.attempt === attempt) return number;
    }
    numbers.push(this.shapes.length);
    return this.shapes.push({ component, instance, name, kind, peer, code, attempt }) - 1;
  }
}
