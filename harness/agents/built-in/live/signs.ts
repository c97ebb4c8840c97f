import { mean, sum } from '../../../../contract/averages.js';
import type { Evidence } from '../../../../contract/evidence.js';
import { kindsIn } from '../../../../contract/live/check-action.js';
import type { MetricTable } from '../../../../contract/metrics.js';
import type { AnyMetric } from '../../../../contract/platform-metrics.js';
import type { Change, ChangeKind, Span } from '../../../../contract/telemetry.js';
import { groupBy } from '../../../statistics/summaries.js';

/** Metrics are judged over this long, and traces, being few, over twice that. */
const RECENT_MS = 60_000;
/** Trouble on a platform begins within this long of its alert. */
const LEAD_MS = 320_000;
const CALM_SHARE = 0.27;

type Row = MetricTable['rows'][number];
const meanOr0 = (values: number[]) => (values.length > 0 ? mean(values) : 0);

/** One entity's metrics: lately, and while all was calm. */
export class Sign {
  constructor(
    readonly name: string,
    readonly kind: string,
    private readonly rows: { calm: Row[]; lead: Row[]; recent: Row[] },
    private readonly columns: readonly string[],
  ) {}

  private valuesIn(rows: Row[], metric: AnyMetric): number[] {
    const column = this.columns.indexOf(metric);
    return rows.flatMap(({ values }) => values[column] ?? []);
  }

  /** The mean of one instance. */
  now(metric: AnyMetric): number {
    return meanOr0(this.valuesIn(this.rows.recent, metric));
  }

  calm(metric: AnyMetric): number {
    return meanOr0(this.valuesIn(this.rows.calm, metric));
  }

  rise(metric: AnyMetric): number {
    return this.now(metric) - this.calm(metric);
  }

  /** The most since the calm ended. */
  peak(metric: AnyMetric): number {
    return Math.max(0, ...this.valuesIn(this.rows.lead, metric));
  }

  /** How many times its calm value one metric is, for each unit of another. */
  growth(metric: AnyMetric, per: AnyMetric): number {
    return this.now(metric) / (this.now(per) || 1) / (this.calm(metric) / (this.calm(per) || 1) || 1);
  }

  /** Each instance by itself. */
  get instances(): Sign[] {
    const { calm, lead, recent } = this.rows;
    return [...groupBy(recent, ({ instance }) => instance)].map(([name, own]) => {
      const its = (rows: Row[]) => rows.filter(({ instance }) => instance === name);
      return new Sign(name, this.kind, { calm: its(calm), lead: its(lead), recent: own }, this.columns);
    });
  }
}

/** What a responder has before it: every entity's signs, the failed calls, and the changes. */
export class Signs {
  readonly all: Sign[];
  private readonly failures: Span[];
  private readonly changes: Change[];

  constructor(
    readonly evidence: Evidence,
    /** When users began to suffer. */
    private readonly onsetMs: number,
  ) {
    const { task, topology, metrics, spans, changes } = evidence;
    const [startMs, endMs] = [Date.parse(task.window.start), Date.parse(task.reported_at)];
    const calmUntilMs = Math.max(endMs - LEAD_MS, startMs + CALM_SHARE * (endMs - startMs));
    const byEntity = groupBy(metrics.rows, ({ component }) => component);
    this.all = [...kindsIn(topology)].map(([name, kind]) => {
      const own: Row[] = byEntity.get(name) ?? [];
      const calm = own.filter(({ time }) => Date.parse(time) < calmUntilMs);
      const lead = own.slice(calm.length);
      const recent = lead.filter(({ time }) => Date.parse(time) > endMs - RECENT_MS);
      return new Sign(name, kind, { calm, lead, recent }, metrics.columns);
    });
    this.failures = spans.filter(({ peer, code, start }) => peer && code && Date.parse(start) > endMs - 2 * RECENT_MS);
    this.changes = changes.filter(({ time }) => Date.parse(time) >= calmUntilMs);
  }

  ofKind(...kinds: string[]): Sign[] {
    return this.all.filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));
  }

  callees({ name }: Sign, ...kinds: string[]): Sign[] {
    const { calls } = this.evidence.topology;
    return this.ofKind(...kinds).filter((one) => calls.some(({ from, to }) => from === name && to === one.name));
  }

  callers({ name }: Sign, ...kinds: string[]): Sign[] {
    const { calls } = this.evidence.topology;
    return this.ofKind(...kinds).filter((one) => calls.some(({ from, to }) => to === name && from === one.name));
  }

  /** How many sampled calls lately failed so. A null end stands for any. */
  failed(from: Sign | null, to: Sign | null | Sign[], code: string): number {
    const toEach = (peer: Sign | null) =>
      this.failures.filter(
        (span) =>
          span.code === code &&
          span.component === (from?.name ?? span.component) &&
          span.peer === (peer?.name ?? span.peer),
      ).length;
    return sum([to].flat().map(toEach));
  }

  /** An entity's changes of a kind, the nearest to the onset first. */
  changesOf({ name }: Sign, ...kinds: ChangeKind[]): Change[] {
    return this.changes
      .filter(({ component, kind }) => component === name && kinds.includes(kind))
      .sort((a, b) => this.timing(b) - this.timing(a));
  }

  /** From 0 to 1: how well a change's time fits the onset. */
  timing({ time }: Change): number {
    const beforeS = (this.onsetMs - Date.parse(time)) / 1000;
    return 1 / (1 + (beforeS < -15 ? -beforeS / 20 : Math.max(0, beforeS - 30) / 120));
  }
}
