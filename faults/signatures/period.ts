import type { EventRecord, Sample } from '../../simulator/recording.js';
import type { SpanTable } from '../../simulator/span-table.js';
import { RowIndex } from './row-index.js';

/** A log line, and the event that it tells of. */
export interface SeenLog extends Pick<EventRecord, 'timeUs' | 'component' | 'event' | 'params' | 'peer'> {
  message: string;
}

/** What a verifier may look at. Nothing in it says what was injected. */
export interface Telemetry {
  samples: readonly Sample[];
  logs: readonly SeenLog[];
  spans: SpanTable;
}

function groupOf<K, V>(groups: Map<K, V[]>, key: K): V[] {
  let group = groups.get(key);
  if (!group) {
    group = [];
    groups.set(key, group);
  }
  return group;
}

function nested<V>(groups: Map<string, Map<string, V[]>>, key: string): Map<string, V[]> {
  let inner = groups.get(key);
  if (!inner) {
    inner = new Map();
    groups.set(key, inner);
  }
  return inner;
}

/** The telemetry of one stretch of time, grouped for look-up. */
export class Period {
  readonly minutes: number;
  /** By component, then instance. */
  readonly samples = new Map<string, Map<string, Sample[]>>();
  /** By the component that wrote them. */
  readonly logs = new Map<string, SeenLog[]>();
  /** By the component that they are about. */
  readonly logsAbout = new Map<string, SeenLog[]>();
  /** Holds the period's spans, among others. */
  readonly spans: SpanTable;
  /** The rows of client spans, by caller, then callee. */
  readonly calls = new Map<string, Map<string, number[]>>();
  /** The rows of server spans, by component. */
  readonly served = new Map<string, number[]>();
  private readonly measured = new Map<string, number | null>();
  private readonly answers = new Map<string, Map<string, Int32Array>>();

  constructor(telemetry: Telemetry, fromUs: number, toUs: number) {
    this.minutes = (toUs - fromUs) / 60e6;
    for (const sample of telemetry.samples) {
      if (sample.timeUs > fromUs && sample.timeUs <= toUs)
        groupOf(nested(this.samples, sample.component), sample.instance).push(sample);
    }
    for (const line of telemetry.logs) {
      if (line.timeUs < fromUs || line.timeUs >= toUs) continue;
      groupOf(this.logs, line.component).push(line);
      if (line.peer) groupOf(this.logsAbout, line.peer).push(line);
    }
    const { spans } = telemetry;
    this.spans = spans;
    this.groupSpans(fromUs, toUs);
  }

  /** An instance's samples or, for a pod that the period lacks, all those of its component. */
  samplesLike(component: string, instance: string): Sample[] {
    const own = this.samples.get(component);
    return own?.get(instance) ?? [...(own?.values() ?? [])].flat();
  }

  /** Many signatures ask for the same measure, so each is worked out once. */
  remembered(name: string, measure: () => number | null): number | null {
    if (!this.measured.has(name)) this.measured.set(name, measure());
    return this.measured.get(name) ?? null;
  }

  /** The row of the server span that answers each call on a link, or -1, in the order of the calls. */
  answersOn(from: string, to: string): Int32Array {
    const byCaller = this.answers.get(to) ?? this.answersOf(to);
    this.answers.set(to, byCaller);
    return byCaller.get(from) ?? new Int32Array();
  }

  private answersOf(callee: string): Map<string, Int32Array> {
    const { spans } = this;
    const served = this.served.get(callee) ?? [];
    const byCall = new RowIndex(served.length);
    for (const row of served) byCall.set(spans.parent(row), row);
    const byCaller = new Map<string, Int32Array>();
    for (const [caller, own] of this.calls) {
      const calls = own.get(callee);
      if (!calls) continue;
      const answers = new Int32Array(calls.length);
      for (let i = 0; i < calls.length; i++) answers[i] = byCall.get(spans.id(calls[i] as number));
      byCaller.set(caller, answers);
    }
    return byCaller;
  }

  private groupSpans(fromUs: number, toUs: number): void {
    const { spans } = this;
    const byShape = new Array<number[] | null>(spans.shapes.length).fill(null);
    for (let row = 0; row < spans.length; row++) {
      const startUs = spans.startUs(row);
      if (startUs < fromUs || startUs + spans.durationUs(row) > toUs) continue;
      const shape = spans.shapeOf(row);
      let group = byShape[shape];
      if (!group) {
        const { component, peer } = spans.shape(row);
        group = peer ? groupOf(nested(this.calls, component), peer) : groupOf(this.served, component);
        byShape[shape] = group;
      }
      group.push(row);
    }
  }
}
