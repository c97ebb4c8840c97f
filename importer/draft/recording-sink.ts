import type { MetricNotes } from '../../contract/fields.js';
import { METRIC_KEYS } from '../../contract/metrics.js';
import { isoOfNs } from '../../contract/nanoseconds.js';
import type { LogLine, Span } from '../../contract/telemetry.js';
import type { Measurements, Sink } from '../files/input-file.js';
import type { CallGraph } from './call-graph.js';
import type { CaseDraft } from './case-draft.js';
import type { Redactor } from './redactor.js';
import { LOTS, lotOf } from './timeline.js';

/** Takes the secrets out of each row, and hands it to every case whose window holds it. */
export class RecordingSink implements Sink {
  private readonly notes = new Map<string, MetricNotes[string]>();
  private readonly columns = new Map<string, string>();
  private lines = 0;

  constructor(
    private readonly drafts: CaseDraft[],
    private readonly graph: CallGraph,
    private readonly redactor: Redactor,
    private readonly tracesGiveCalls: boolean,
  ) {}

  metrics(timeNs: bigint, component: string, instance: string, values: Measurements): boolean {
    for (const draft of this.drafts) draft.stretchTo(timeNs);
    const drafts = this.draftsAt(timeNs, component);
    for (const draft of drafts) {
      const named = values.map(([metric, value]): Measurements[number] => [this.columnOf(metric), value]);
      draft.measured.add(component);
      draft.metrics.add(timeNs, component, this.redactor.text(instance), named);
    }
    return drafts.length > 0;
  }

  log(timeNs: bigint, line: Omit<LogLine, 'time'>): boolean {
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
    const lot = (lotOf(String(this.lines++)) >> 1) + (severe ? 0 : LOTS / 2);
    for (const draft of drafts) draft.logs.add(timeNs, lot, row);
    return true;
  }

  span(startNs: bigint, span: Omit<Span, 'start'>): boolean {
    const peer = span.peer && this.redactor.text(span.peer);
    // A call that was made outside the window is still part of the system.
    if (this.tracesGiveCalls) this.graph.span({ ...span, peer });
    const drafts = this.draftsAt(startNs, span.component);
    if (drafts.length === 0) return false;
    const { attributes, ...plain } = span;
    const row = {
      ...plain,
      instance: span.instance && this.redactor.text(span.instance),
      name: this.redactor.text(span.name),
      peer,
      start: isoOfNs(startNs),
      attributes: this.redactor.attributes(attributes),
    };
    for (const draft of drafts) draft.spans.add(startNs, lotOf(span.trace_id), row);
    return true;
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
