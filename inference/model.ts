import { quantile } from '../contract/averages.js';
import { MAX_REQUESTS_PER_S, type SystemKind } from '../contract/system.js';
import { type Plan, planFrom, rounded } from './call-plans.js';
import type { Observations, ObservedOperation } from './observations.js';

/** Below this, too few requests meet a fault for its impact to be proven. */
const LEAST_REQUESTS_PER_S = 12;
export const MAX_JOURNEYS = 40;

export interface ModelledOperation {
  observed: ObservedOperation;
  plan: Plan;
  /** The median of its own time, and the tail that goes with it. */
  ownMs: number;
  spread: number;
  perS: number;
  /** The longest chain of calls under it. */
  height: number;
}

/** A system's behaviour, before it is given sizes. */
export interface Model {
  tracedPerS: number;
  requestsPerS: number;
  journeys: [endpoint: string, count: number][];
  operations: Map<string, ModelledOperation>;
  components: Map<string, { kind: SystemKind; replicas: number; consumer?: string | undefined }>;
  /** Calls that the traces have and the model cannot. */
  cuts: string[];
}

/** An operation that was never seen takes no time. */
export function quantileOf(values: number[], share: number): number {
  return values.length > 0 ? quantile(values, share) : 0;
}

/** The simulator's times are log-logistic, so their quartiles are 3^(2 × spread) apart. */
function spreadOf(ownMs: number[]): number {
  const ratio = quantileOf(ownMs, 0.75) / quantileOf(ownMs, 0.25);
  if (ownMs.length < 5 || !Number.isFinite(ratio)) return 0.2;
  return Math.min(0.35, Math.max(0.05, Math.log(ratio) / Math.log(9)));
}

function componentsOf(seen: Observations, operations: Model['operations'], undelivered: string[]): Model['components'] {
  const called = new Set(
    [...operations.values()].flatMap(({ plan }) =>
      plan.flat().map(({ call }) => operations.get(call)?.observed.component),
    ),
  );
  const components: Model['components'] = new Map();
  for (const [name, { instances, silentKind }] of seen.components) {
    const own = [...operations.values()].filter(({ observed }) => observed.component === name);
    const calls = own.flatMap(({ plan }) => plan.flat());
    if (own.length === 0) continue;
    const replicas = Math.min(20, Math.max(1, instances.size));
    if (!silentKind)
      components.set(name, { kind: called.has(name) || calls.length === 0 ? 'service' : 'gateway', replicas });
    else if (calls.length > 0) {
      const [consumer, ...others] = [
        ...new Set(calls.sort((a, b) => b.probability - a.probability).map(({ call }) => call)),
      ];
      undelivered.push(...others.map((other) => `${name} to ${other}`));
      components.set(name, { kind: 'queue', replicas, consumer });
    } else
      components.set(name, {
        kind: silentKind === 'database' || silentKind === 'cache' ? silentKind : 'provider',
        replicas,
      });
  }
  return components;
}

export function modelOf(seen: Observations, givenPerS: number | undefined): Model {
  const undelivered: string[] = [];
  const entries = [...(seen.entries.size > 0 ? seen.entries : seen.orphans)].sort((a, b) => b[1] - a[1]);
  const journeys = entries.slice(0, MAX_JOURNEYS);
  const total = (counts: Iterable<[string, number]>) => [...counts].reduce((sum, [, count]) => sum + count, 0);
  const tracedPerS = total(entries) / Math.max(1, (seen.lastMs - seen.firstMs) / 1000);
  const requestsPerS = givenPerS ?? rounded(Math.min(MAX_REQUESTS_PER_S, Math.max(LEAST_REQUESTS_PER_S, tracedPerS)));
  const { plans, cuts } = planFrom(
    journeys.map(([endpoint]) => endpoint),
    seen.operations,
  );
  const operations: Model['operations'] = new Map();
  for (const [endpoint, plan] of plans) {
    const observed = seen.operations.get(endpoint);
    if (!observed) continue;
    const height = Math.max(-1, ...plan.flat().map(({ call }) => operations.get(call)?.height ?? 0)) + 1;
    const perS = (requestsPerS * (journeys.find(([entry]) => entry === endpoint)?.[1] ?? 0)) / total(journeys);
    operations.set(endpoint, {
      observed,
      plan,
      height,
      perS,
      ownMs: quantileOf(observed.ownMs, 0.5),
      spread: spreadOf(observed.ownMs),
    });
  }
  for (const { plan, perS } of [...operations.values()].reverse()) {
    for (const { call, probability, times } of plan.flat()) {
      const callee = operations.get(call);
      if (callee) callee.perS += perS * probability * times;
    }
  }
  const components = componentsOf(seen, operations, undelivered);
  return { tracedPerS, requestsPerS, journeys, operations, components, cuts: [...cuts, ...undelivered] };
}
