import { mean, sum } from '../../../../contract/averages.js';
import { delayMs } from '../../../../contract/dormancy.js';
import type { Evidence } from '../../../../contract/evidence.js';
import { groupBy } from '../../../../contract/group-by.js';
import { kindsIn } from '../../../../contract/live/check-action.js';
import type { MetricTable } from '../../../../contract/metrics.js';
import type { AnyMetric } from '../../../../contract/platform-metrics.js';
import type { Change, ChangeKind, Span } from '../../../../contract/telemetry.js';
import { findBreaches } from '../breach.js';
import { type Call, flatten } from '../investigator/call-tree.js';
import { firstAttempts } from '../investigator/norms.js';
import { follow, type NormOf, type Trail } from '../investigator/trails.js';
import { followAlert } from './alerted-requests.js';
import type { Watch } from './watches.js';

/** Metrics are judged over this long, and traces, being few, over twice that. */
const RECENT_MS = 60_000;
/** Trouble on a platform begins within this long of its alert. */
const LEAD_MS = 430_000;
const MOST_BREAKERS = 3;
const CALM_SHARE = 0.27;

type Row = MetricTable['rows'][number];
const takesHoldMs = (change: Change) => Date.parse(change.time) + delayMs(change);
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

  /** The sum over instances, as a share of what it was. A rollout or an autoscaler moves the mean, but not this. */
  keeps(metric: AnyMetric): number {
    const totalIn = (rows: Row[]) => sum(this.valuesIn(rows, metric)) / new Set(rows.map(({ time }) => time)).size;
    return totalIn(this.rows.recent) / totalIn(this.rows.calm);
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
  /** The components that the alerted journey meets. */
  readonly path: Set<string>;
  /** Where its bad requests went wrong. */
  readonly trails: Trail[];
  private readonly failures: Span[];
  /** The recent traced calls, by caller. */
  private readonly calls: Map<string, Call[]>;
  private readonly normOf: NormOf;
  private readonly changes: Change[];
  /** When users began to suffer. */
  private readonly onsetMs: number;

  constructor(readonly evidence: Evidence) {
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
    this.changes = changes.filter((change) => takesHoldMs(change) >= calmUntilMs && takesHoldMs(change) <= endMs);
    const breach = findBreaches(task, metrics)?.find(({ objective }) => objective.journey === task.alert?.journey);
    this.onsetMs = breach?.onsetMs ?? endMs;
    const { requests, normOf, path, trails } = followAlert(evidence);
    [this.normOf, this.path] = [normOf, path];
    const recent = requests.filter((request) => request.startMs > endMs - 2 * RECENT_MS);
    this.calls = groupBy(recent.flatMap(flatten), ({ caller }) => caller);
    this.trails = this.pastBreakers(trails);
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

  /** An open breaker fails a request with no call, so its trail goes on along one of the calls that did fail there. */
  private pastBreakers(trails: Trail[]): Trail[] {
    return trails.map((first, turn) => {
      let trail = first;
      for (let step = 0; step < MOST_BREAKERS && trail.ending === 'failed-inside'; step++) {
        const failed =
          trail.code === 'UNAVAILABLE' ? this.calls.get(trail.callee)?.filter(({ span }) => span.code) : [];
        const next = failed?.[turn % failed.length];
        if (next) trail = follow(next, this.normOf);
      }
      return trail;
    });
  }

  /** How surely, from 0 to 1, the calls that a rule watches are in trouble, and where the bad ones went wrong. */
  callsUnder({ entity, peer, slowMs }: Watch): { trouble: number; trails: Trail[] } {
    const calls = this.calls.get(entity)?.filter(({ callee }) => callee === peer) ?? [];
    const bad = calls.filter(({ span }) => span.code || span.duration_ms > slowMs);
    // Two imagined calls leave the matter open where few were sampled.
    const badShare = (bad.length + 0.5) / (calls.length + 2);
    return {
      trouble: Math.min(1, 0.1 + 3 * badShare),
      trails: this.pastBreakers(bad.map((call) => follow(call, this.normOf))),
    };
  }

  /** Whether a component's calls time out sooner than a slow but healthy one ends. */
  givesUp({ name }: Sign): boolean {
    const isEarly = (call: Call) =>
      call.span.code === 'DEADLINE_EXCEEDED' && call.span.duration_ms < this.normOf(call).slowMs;
    return (this.calls.get(name) ?? []).filter(isEarly).length > 1;
  }

  /** Whether a component's calls to some peer are mostly retries. */
  storms({ name }: Sign): boolean {
    const byPeer = [...groupBy(this.calls.get(name) ?? [], ({ callee }) => callee).values()];
    return byPeer.some((calls) => calls.filter(({ span }) => span.attempt).length > 2 + 0.7 * calls.length);
  }

  /** Whether a component makes many more calls for a request than it ever did. */
  loops({ name }: Sign): boolean {
    const served = [...this.calls.values()].flat().filter(({ callee }) => callee === name);
    return served.filter((call) => firstAttempts(call) > 2 * this.normOf(call).mostCalls + 1).length > 1;
  }

  /** An entity's changes of a kind, the nearest to the onset first. */
  changesOf({ name }: Sign, ...kinds: ChangeKind[]): Change[] {
    return this.changes
      .filter(({ component, kind }) => component === name && kinds.includes(kind))
      .sort((a, b) => this.timing(b) - this.timing(a));
  }

  /** From 0 to 1: how well a change's time fits the onset. */
  timing(change: Change): number {
    const beforeS = (this.onsetMs - takesHoldMs(change)) / 1000;
    return 1 / (1 + (beforeS < -15 ? -beforeS / 20 : Math.max(0, beforeS - 30) / 120));
  }
}
