import { setImmediate } from 'node:timers/promises';
import type { MetricNotes } from '../../contract/fields.js';
import { METRIC_KEYS } from '../../contract/metrics.js';
import { isoOfNs } from '../../contract/nanoseconds.js';
import type { ComponentKind, LogLine, Span } from '../../contract/telemetry.js';
import type { InputFile, Measurements, Sink } from '../files/input-file.js';
import { kindOfPeer } from '../readers/conventions.js';
import type { Timed } from '../traces/mend-trace.js';
import { TraceSpool } from '../traces/trace-spool.js';
import type { CallGraph } from './call-graph.js';
import type { CaseDraft } from './case-draft.js';
import type { Redactor } from './redactor.js';
import type { SpoolFolder } from './spool.js';
import { LOTS, lotOf } from './timeline.js';

interface SpooledSpan extends Timed {
  peerKind?: ComponentKind | undefined;
  /** Set where the span is within a window, and then `span` is its whole row. */
  startNs?: string;
  order: number;
}

/** Takes the secrets out of each row, and hands it to every case whose window holds it. */
export class RecordingSink implements Sink {
  private readonly notes = new Map<string, MetricNotes[string]>();
  private readonly columns = new Map<string, string>();
  private readonly traces: TraceSpool<SpooledSpan>;
  private lines = 0;
  private spans = 0;

  constructor(
    private readonly drafts: CaseDraft[],
    private readonly graph: CallGraph,
    private readonly redactor: Redactor,
    private readonly tracesGiveCalls: boolean,
    folder: SpoolFolder,
  ) {
    this.traces = new TraceSpool(folder);
  }

  metrics(timeNs: bigint, component: string, instance: string, values: Measurements, from: InputFile): boolean {
    for (const draft of this.drafts) draft.stretchTo(timeNs);
    const drafts = this.draftsAt(timeNs, component);
    for (const draft of drafts) {
      const named = values.map(([metric, value]): Measurements[number] => [this.columnOf(metric), value]);
      draft.measured.add(component);
      draft.metrics.add(timeNs, component, this.redactor.text(instance), named, from.path);
    }
    return drafts.length > 0;
  }

  log(timeNs: bigint, line: Omit<LogLine, 'time'>, from: InputFile): boolean {
    const drafts = this.draftsAt(timeNs, line.component);
    if (drafts.length === 0) return false;
    const row = {
      time: isoOfNs(timeNs),
      ...line,
      instance: this.redactor.text(line.instance),
      message: this.redactor.text(line.message),
      attributes: this.redactor.attributes(line.attributes),
    };
    const severe = line.level === 'warn' || line.level === 'error';
    const [order, json] = [this.lines++, JSON.stringify(row)];
    const lot = (lotOf(String(order)) >> 1) + (severe ? 0 : LOTS / 2);
    for (const draft of drafts) {
      const stream = draft.logCopies.streamOf(from, `${row.component}\n${row.instance}`, timeNs);
      draft.logs.add({ timeNs, order, lot, stream, json });
    }
    return true;
  }

  span(startNs: bigint, span: Omit<Span, 'start'>, from: InputFile): boolean {
    const { attributes, ...plain } = span;
    const peer = span.peer && this.redactor.text(span.peer);
    const known = {
      startMs: Number(startNs) / 1e6,
      peerKind: peer ? kindOfPeer(span) : undefined,
      order: this.spans++,
    };
    if (!this.drafts.some((draft) => draft.covers(startNs))) {
      const { trace_id, span_id, parent_span_id, component, kind, duration_ms } = span;
      // A call that was made outside the window is still part of the system.
      this.traces.add(
        { ...known, span: { trace_id, span_id, parent_span_id, component, kind, peer, duration_ms } },
        undefined,
      );
      return false;
    }
    const row = {
      ...plain,
      instance: span.instance && this.redactor.text(span.instance),
      name: this.redactor.text(span.name),
      peer,
      start: isoOfNs(startNs),
      attributes: this.redactor.attributes(attributes),
    };
    this.traces.add({ ...known, startNs: String(startNs), span: row }, from);
    return true;
  }

  /** Once every file is read: drops what came twice, and hands on the spans, which waited for their traces. */
  async finish(signal: AbortSignal | undefined): Promise<void> {
    let traces = 0;
    for (const trace of this.traces.traces()) {
      if (++traces % 5000 === 0) await setImmediate(undefined, { signal });
      if (this.tracesGiveCalls) this.graph.trace(trace);
      for (const { span, startNs, order } of trace) {
        if (startNs === undefined) continue;
        const row = {
          timeNs: BigInt(startNs),
          order,
          lot: lotOf(span.trace_id),
          stream: 0,
          json: JSON.stringify(span),
        };
        for (const draft of this.draftsAt(row.timeNs, span.component)) draft.spans.add(row);
      }
    }
    for (const draft of this.drafts) {
      draft.logCopies.dropFrom(draft.logs, (file, timeNs) => {
        if (this.drafts.find((other) => other.covers(timeNs)) === draft) file.copy();
      });
    }
  }

  describeMetric(metric: string, { unit, meaning }: MetricNotes[string]): void {
    const column = this.columnOf(metric);
    if (!this.notes.has(column)) this.notes.set(column, { unit, meaning: this.redactor.text(meaning) });
  }

  noteOf(column: string): MetricNotes[string] {
    return this.notes.get(column) ?? { unit: 'not stated', meaning: 'As the source recorded it.' };
  }

  private columnOf(metric: string): string {
    const column =
      this.columns.get(metric) ?? (Object.hasOwn(METRIC_KEYS, metric) ? `${metric}_value` : this.redactor.text(metric));
    this.columns.set(metric, column);
    return column;
  }

  private draftsAt(timeNs: bigint, component: string): CaseDraft[] {
    const drafts = this.drafts.filter((draft) => draft.covers(timeNs));
    if (drafts.length > 0) this.graph.component(component);
    return drafts;
  }
}
