import { meanOrNull } from '../../contract/averages.js';
import type { Objective } from '../../contract/task.js';
import { USERS } from '../../contract/telemetry.js';
import { BLEMISH_CODES } from '../../simulator/failures.js';
import type { Scene } from './conditions.js';
import { valuesOf } from './measures.js';
import type { Period } from './period.js';

const MOST_TRACES = 200;

/** The spans of a period as trees. */
class Traces {
  private readonly children = new Map<number, number[]>();

  constructor(
    private readonly period: Period,
    private readonly queues: readonly string[],
  ) {
    const { spans, served, calls } = period;
    // What a queue delivers comes after the user has had an answer.
    const made = [...calls].flatMap(([caller, own]) => (queues.includes(caller) ? [] : [...own.values()]));
    for (const rows of [...served.values(), ...made]) {
      for (const row of rows) {
        const siblings = this.children.get(spans.parent(row));
        if (siblings) siblings.push(row);
        else this.children.set(spans.parent(row), [row]);
      }
    }
  }

  /** Where the request under a root span went wrong. */
  siteUnder(root: number): string {
    const { code } = this.period.spans.shape(root);
    const all = [root];
    for (const row of all) all.push(...this.below(row));
    if (code === BLEMISH_CODES.stale)
      return all.map((row) => this.placeOf(row)).reduce((a, b) => (this.lagOf(b) > this.lagOf(a) ? b : a));
    return this.descend(
      code === BLEMISH_CODES.degraded ? (all.slice(1).find((row) => this.failed(row)) ?? root) : root,
    );
  }

  /** Follows a failure to where it began, and otherwise the time to where most of it went. */
  private descend(row: number): string {
    const { spans } = this.period;
    const { peer } = spans.shape(row);
    // A call that reached another component's pod counts at the end that it was meant for.
    const below = this.below(row).filter((child) => peer === null || spans.shape(child).component === peer);
    const failing = this.failed(row) ? below.findLast((child) => this.failed(child)) : undefined;
    if (failing !== undefined) return this.descend(failing);
    const spentUs = new Map<string, number>();
    for (const child of below)
      spentUs.set(this.placeOf(child), (spentUs.get(this.placeOf(child)) ?? 0) + spans.durationUs(child));
    const weight = (child: number) => spentUs.get(this.placeOf(child)) ?? 0;
    const [heaviest] = below.toSorted((a, b) => weight(b) - weight(a) || spans.durationUs(b) - spans.durationUs(a));
    const ownUs = [...spentUs.values()].reduce((left, us) => left - us, spans.durationUs(row));
    const threw = this.failed(row) && spans.shape(row).code !== 'DEADLINE_EXCEEDED';
    return heaviest === undefined || threw || ownUs > weight(heaviest) ? this.placeOf(row) : this.descend(heaviest);
  }

  private below(row: number): number[] {
    return this.queues.includes(this.period.spans.shape(row).component)
      ? []
      : (this.children.get(this.period.spans.id(row)) ?? []);
  }

  private failed(row: number): boolean {
    return this.period.spans.shape(row).code !== null;
  }

  /** A call counts at the end that it was sent to. */
  private placeOf(row: number): string {
    const { component, peer } = this.period.spans.shape(row);
    return peer ?? component;
  }

  private lagOf(component: string): number {
    const instances = [...(this.period.samples.get(component)?.values() ?? [])];
    return Math.max(0, ...instances.map((samples) => meanOrNull(valuesOf(samples, 'lag_s')) ?? 0));
  }
}

/** The component where most of a journey's bad requests lose their time or first fail; null if none is traced. */
export function siteOf({ after, topology }: Scene, { journey, latency_ms }: Objective): string | null {
  const { spans } = after;
  const bad = [...(after.calls.get(USERS)?.values() ?? [])].flat().filter((row) => {
    const { instance, code } = spans.shape(row);
    return instance === journey && (code !== null || spans.durationUs(row) > 1000 * latency_ms);
  });
  const traces = new Traces(
    after,
    topology.components.flatMap(({ name, kind }) => (kind === 'queue' ? name : [])),
  );
  const votes = new Map<string, number>();
  const stride = Math.ceil(bad.length / MOST_TRACES);
  for (const site of bad.filter((_, i) => i % stride === 0).map((root) => traces.siteUnder(root)))
    votes.set(site, (votes.get(site) ?? 0) + 1);
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}
