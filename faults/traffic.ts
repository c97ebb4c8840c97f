import { callsOf, componentOf, consumersOf, operationOf, type System, splitEndpoint } from '../contract/system.js';
import { USERS } from '../contract/telemetry.js';

/** The calls that one journey makes along one link to one operation, worked out from the call plans. */
export interface Flow {
  journey: string;
  from: string;
  to: string;
  operation: string;
  /** Expected calls for each request of the journey. */
  visits: number;
  /** Those of them whose failure fails the request. */
  requiredVisits: number;
  /** The last queue on the way, if the call is made after the user has had an answer. */
  queue: string | null;
  /** The calls on the longest way here from the user, this one included. */
  depth: number;
}

type Onward = Omit<Flow, 'journey'>;

const flowsBySystem = new WeakMap<System, Flow[]>();

export function flowsOf(system: System): Flow[] {
  const known = flowsBySystem.get(system);
  if (known) return known;
  const below = new Map<string, Onward[]>();
  // Where an answer must be complete, a journey needs its optional calls too.
  const needs = ({ optional }: { optional: boolean }) => !optional || system.platform?.objectives.complete === true;

  const through = (
    from: string,
    endpoint: string,
    visits: number,
    required: boolean,
    queue: string | null,
  ): Onward[] => {
    const [to, operation] = splitEndpoint(endpoint);
    const own = { from, to, operation, visits: 1, requiredVisits: 1, queue: null, depth: 0 };
    return [own, ...onwardFrom(endpoint)].map((flow) => ({
      ...flow,
      visits: visits * flow.visits,
      requiredVisits: required ? visits * flow.requiredVisits : 0,
      queue: flow.queue ?? queue,
      depth: flow.depth + 1,
    }));
  };

  const onwardFrom = (endpoint: string): Onward[] => {
    const cached = below.get(endpoint);
    if (cached) return cached;
    const [name] = splitEndpoint(endpoint);
    const flows = consumersOf(componentOf(system, name)).flatMap((consumer) => through(name, consumer, 1, true, name));
    for (const { call, at } of callsOf(operationOf(system, endpoint))) {
      if (at.includes('on_miss')) continue;
      const visits = call.probability * call.times;
      flows.push(...through(name, call.call, visits, needs(call), null));
      const misses = visits * (1 - componentOf(system, splitEndpoint(call.call)[0]).hit_rate);
      for (const miss of call.on_miss ?? []) {
        flows.push(
          ...through(name, miss.call, misses * miss.probability * miss.times, needs(call) && needs(miss), null),
        );
      }
    }
    const merged = merge(flows);
    below.set(endpoint, merged);
    return merged;
  };

  const flows = Object.entries(system.journeys).flatMap(([journey, { call }]) =>
    through(USERS, call, 1, true, null).map((flow) => ({ journey, ...flow })),
  );
  flowsBySystem.set(system, flows);
  return flows;
}

function merge(flows: Onward[]): Onward[] {
  const merged = new Map<string, Onward>();
  for (const flow of flows) {
    const key = [flow.from, flow.to, flow.operation, flow.queue].join('\n');
    const twin = merged.get(key);
    if (!twin) merged.set(key, { ...flow });
    else {
      twin.visits += flow.visits;
      twin.requiredVisits += flow.requiredVisits;
      twin.depth = Math.max(twin.depth, flow.depth);
    }
  }
  return [...merged.values()];
}

export const writes = (system: System, { to, operation }: Flow) => operationOf(system, `${to}.${operation}`).writes;

/** Whether a later call passes a flow's result on, to be validated. */
export function resultIsUsed(system: System, { from, to, operation }: Flow): boolean {
  return Object.values(system.components[from]?.operations ?? {}).some((own) =>
    callsOf(own).some(({ call }) => call.uses === `${to}.${operation}`),
  );
}

/** Whether a flow reads a cache, and falls back on something when it misses. */
export function isBacked(system: System, { from, to, operation }: Flow): boolean {
  return Object.values(system.components[from]?.operations ?? {}).some((own) =>
    callsOf(own).some(({ call }) => call.call === `${to}.${operation}` && (call.on_miss ?? []).length > 0),
  );
}

export function journeyPerS({ journeys, requests_per_s }: System, journey: string): number {
  const total = Object.values(journeys).reduce((sum, { weight }) => sum + weight, 0);
  return (requests_per_s * (journeys[journey]?.weight ?? 0)) / total;
}

export function callsPerS(system: System, flows: readonly Flow[]): number {
  return flows.reduce((sum, { journey, visits }) => sum + visits * journeyPerS(system, journey), 0);
}

function perPod(system: System, component: string, end: 'from' | 'to'): number {
  const own = flowsOf(system).filter((flow) => flow[end] === component);
  return callsPerS(system, own) / componentOf(system, component).replicas;
}

export const servedPerPod = (system: System, component: string) => perPod(system, component, 'to');
export const sentPerPod = (system: System, component: string) => perPod(system, component, 'from');
