import type { Address, Cluster, Endpoints } from '../surroundings.js';
import type { Pod } from './pod.js';
import type { ReplicaSet } from './replica-set.js';

/** How long a change of membership takes to reach every caller. */
const LAG_S = 5;

const sameEndpoints = (a: Endpoints, b: Endpoints) =>
  a.primary === b.primary && a.ready.length === b.ready.length && a.ready.every((pod, i) => pod === b.ready[i]);

const orAll = (all: Address[], some: Address[]) => (some.length > 0 ? some : all);

/** The lists of ready pods, as they are and as callers have them so far. */
export class Directory {
  published: Cluster['endpoints'] = {};
  readonly avoidedZones = new Set<string>();
  private readonly latest = new Map<string, Endpoints>();
  private readonly underWay: { second: number; component: string; endpoints: Endpoints }[] = [];

  constructor(private readonly sets: ReadonlyMap<string, ReplicaSet>) {}

  list(set: ReplicaSet, primary: Pod | undefined, second: number): void {
    const { component, settings } = set;
    let ready: Address[] = [];
    for (const { pods } of [set, ...settings.alsoSelects.flatMap((rule) => this.sets.get(rule.component) ?? [])])
      for (const pod of pods) if (pod.ready && pod.address) ready.push(pod.address);
    for (const { zone } of settings.onlyZone)
      ready = orAll(
        ready,
        ready.filter((pod) => pod.zone === zone),
      );
    if (this.avoidedZones.size > 0)
      ready = orAll(
        ready,
        ready.filter(({ zone }) => !this.avoidedZones.has(zone)),
      );
    const endpoints = {
      ready,
      primary: primary?.ready ? primary.address : null,
      mixed: ready.some(({ format }) => format !== ready[0]?.format),
    };
    const before = this.latest.get(component);
    if (before && sameEndpoints(before, endpoints)) return;
    this.latest.set(component, endpoints);
    this.underWay.push({ second: before ? second + LAG_S : second, component, endpoints });
  }

  publish(second: number): void {
    const { underWay } = this;
    for (let next = underWay[0]; next && next.second <= second; next = underWay[0]) {
      this.published = { ...this.published, [next.component]: next.endpoints };
      underWay.shift();
    }
  }
}
