import type { EventRecord, Sample } from '../../simulator/recording.js';
import type { SpanTable } from '../../simulator/span-table.js';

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

function add<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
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
  private readonly answers = new Map<string, Map<string, (number | undefined)[]>>();

  constructor(telemetry: Telemetry, fromUs: number, toUs: number) {
    this.minutes = (toUs - fromUs) / 60e6;
    for (const sample of telemetry.samples) {
      if (sample.timeUs > fromUs && sample.timeUs <= toUs)
        add(nested(this.samples, sample.component), sample.instance, sample);
    }
    for (const line of telemetry.logs) {
      if (line.timeUs < fromUs || line.timeUs >= toUs) continue;
      add(this.logs, line.component, line);
      if (line.peer) add(this.logsAbout, line.peer, line);
    }
    const { spans } = telemetry;
    this.spans = spans;
    for (let row = 0; row < spans.length; row++) {
      const startUs = spans.startUs(row);
      if (startUs < fromUs || startUs + spans.durationUs(row) > toUs) continue;
      const { component, peer } = spans.shape(row);
      if (peer) add(nested(this.calls, component), peer, row);
      else add(this.served, component, row);
    }
  }

  /** Many signatures ask for the same measure, so each is worked out once. */
  remembered(name: string, measure: () => number | null): number | null {
    if (!this.measured.has(name)) this.measured.set(name, measure());
    return this.measured.get(name) ?? null;
  }

  /** The row of the server span that answers each call on a link, in the order of the calls. */
  answersOn(from: string, to: string): (number | undefined)[] {
    let byCaller = this.answers.get(to);
    if (!byCaller) {
      const byCall = new Map<number, number>();
      for (const row of this.served.get(to) ?? []) byCall.set(this.spans.parent(row), row);
      byCaller = new Map(
        [...this.calls].map(([caller, own]) => [
          caller,
          (own.get(to) ?? []).map((row) => byCall.get(this.spans.id(row))),
        ]),
      );
      this.answers.set(to, byCaller);
    }
    return byCaller.get(from) ?? [];
  }
}
