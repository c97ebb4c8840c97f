import type { Fault } from '../contract/fault.js';
import { entitiesOf } from '../contract/relations.js';
import type { System } from '../contract/system.js';
import { causeId, NO_FAULT } from '../contract/task.js';
import { topologyOf } from '../contract/topology.js';
import { type Flow, flowsOf, isBacked, resultIsUsed, writes } from './traffic.js';
import { victimsOf } from './victims.js';

const NO_TRAFFIC: Record<Fault['targets']['traffic'], string> = {
  served: 'no journey reaches it',
  sent: 'it makes no calls',
  writes: 'no journey writes to it',
  used: 'no later call uses its result',
  consumed: 'no queue delivers to it',
  backed: 'no read of it has a fallback',
};

/** The other end of a flow that a fault acts on. */
export function peerOf({ targets }: Fault, flow: Flow): string {
  return targets.traffic === 'sent' ? flow.to : flow.from;
}

function carries(system: System, traffic: Fault['targets']['traffic'], flow: Flow): boolean {
  if (traffic === 'writes') return writes(system, flow);
  if (traffic === 'backed') return isBacked(system, flow);
  if (traffic === 'consumed') return system.components[flow.from]?.kind === 'queue';
  return traffic !== 'used' || resultIsUsed(system, flow);
}

/** The flows that a fault would act on at a component. */
export function touchedFlows(system: System, fault: Fault, component: string): Flow[] {
  const { traffic, peer_kinds } = fault.targets;
  const touched: Flow[] = [];
  for (const flow of flowsOf(system)) {
    if ((traffic === 'sent' ? flow.from : flow.to) !== component || !carries(system, traffic, flow)) continue;
    const peer = system.components[peerOf(fault, flow)];
    if (!peer_kinds || (peer && peer_kinds.includes(peer.kind))) touched.push(flow);
  }
  return touched;
}

const kindsBySystem = new WeakMap<System, Map<string, string>>();

function kindsOf(system: System): Map<string, string> {
  const kinds = kindsBySystem.get(system) ?? entitiesOf(topologyOf(system));
  kindsBySystem.set(system, kinds);
  return kinds;
}

/** All that can be blamed: a system's components, in its own order, and then its nodes and zones. */
export function blamable(system: System): string[] {
  const places = [...kindsOf(system)].flatMap(([name, kind]) => (kind === 'node' || kind === 'zone' ? name : []));
  return [...Object.keys(system.components), ...places];
}

export const needsPlatform = ({ targets }: Fault) => targets.platform === true || targets.victim !== undefined;

/** Why an entity cannot have a fault, or null if it can. It depends on the system's structure alone. */
export function whyIneligible(system: System, fault: Fault, component: string): string | null {
  const { kinds, min_replicas, traffic, peer_kinds, victim } = fault.targets;
  const kind = kindsOf(system).get(component);
  if (!kinds.some((allowed) => allowed === kind)) return `it is not a ${kinds.join(' or ')}`;
  if (needsPlatform(fault) && !system.platform) return 'the system has no platform';
  if (kind === 'zone' && topologyOf(system).zones?.length === 1) return 'it is the only zone';
  if ((system.components[component]?.replicas ?? 1) < min_replicas) return `it has fewer than ${min_replicas} replicas`;
  if (victim && victimsOf(system, fault, component).length === 0)
    return `no ${victim.kinds.join(' or ')} that journeys use is so placed as to suffer from it`;
  if (victim && ['job', 'client', 'node', 'zone'].includes(kind ?? '')) return null;
  if (touchedFlows(system, fault, component).length > 0) return null;
  return NO_TRAFFIC[traffic] + (peer_kinds ? ` (the other end must be a ${peer_kinds.join(' or ')})` : '');
}

export interface Candidate {
  component: string;
  fault: Fault;
}

/** Every eligible pair of a system and a catalog, in an order that tells nothing. */
export function candidatesOf(system: System, faults: readonly Fault[]): Candidate[] {
  const candidates: Candidate[] = [];
  for (const component of blamable(system).sort()) {
    for (const fault of faults) if (!whyIneligible(system, fault, component)) candidates.push({ component, fault });
  }
  return candidates;
}

export function allowedCauses(candidates: readonly Candidate[]): string[] {
  return [NO_FAULT, ...candidates.map(({ component, fault }) => causeId(component, fault.id))];
}

/** The candidate that a placed fault stands for. */
export function candidateOf(candidates: readonly Candidate[], placed: { component: string; fault: string }): Candidate {
  const found = candidates.find(({ component, fault }) => component === placed.component && fault.id === placed.fault);
  if (!found) throw new Error(`${causeId(placed.component, placed.fault)} is no candidate`);
  return found;
}
