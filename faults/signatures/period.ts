import type { LogRecord, Sample, SpanRecord } from '../../simulator/recording.js';

/** A span as the verifier needs it. Ids are numbers in a recording, and text in a case's files. */
export interface SeenSpan
  extends Pick<SpanRecord, 'component' | 'name' | 'peer' | 'startUs' | 'durationUs' | 'code' | 'attempt'> {
  id: number | string;
  parent: number | string | null;
}
export type SeenLog = Pick<LogRecord, 'timeUs' | 'component' | 'message' | 'peer'>;

/** What a verifier may look at. Nothing in it says what was injected. */
export interface Telemetry {
  samples: readonly Sample[];
  logs: readonly SeenLog[];
  spans: readonly SeenSpan[];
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
  /** Client spans, by caller, then callee. */
  readonly calls = new Map<string, Map<string, SeenSpan[]>>();
  /** Server spans, by component. */
  readonly served = new Map<string, SeenSpan[]>();
  private readonly measured = new Map<string, number | null>();
  private readonly answers = new Map<string, Map<string, (SeenSpan | undefined)[]>>();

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
    for (const span of telemetry.spans) {
      if (span.startUs < fromUs || span.startUs + span.durationUs > toUs) continue;
      if (span.peer) add(nested(this.calls, span.component), span.peer, span);
      else add(this.served, span.component, span);
    }
  }

  /** Many signatures ask for the same measure, so each is worked out once. */
  remembered(name: string, measure: () => number | null): number | null {
    if (!this.measured.has(name)) this.measured.set(name, measure());
    return this.measured.get(name) ?? null;
  }

  /** The server span that answers each call on a link, in the order of the calls. */
  answersOn(from: string, to: string): (SeenSpan | undefined)[] {
    let byCaller = this.answers.get(to);
    if (!byCaller) {
      const byCall = new Map<SeenSpan['parent'], SeenSpan>();
      for (const span of this.served.get(to) ?? []) byCall.set(span.parent, span);
      byCaller = new Map(
        [...this.calls].map(([caller, own]) => [caller, (own.get(to) ?? []).map(({ id }) => byCall.get(id))]),
      );
      this.answers.set(to, byCaller);
    }
    return byCaller.get(from) ?? [];
  }
}
