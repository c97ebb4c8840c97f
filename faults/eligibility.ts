import type { Fault } from '../contract/fault.js';
import { callsOf, componentOf, operationOf, type System } from '../contract/system.js';
import { causeId, NO_FAULT } from '../contract/task.js';
import { type Flow, flowsOf } from './traffic.js';

const NO_TRAFFIC: Record<Fault['targets']['traffic'], string> = {
  served: 'no journey reaches it',
  sent: 'it makes no calls',
  writes: 'no journey writes to it',
  used: 'no later call uses its result',
  consumed: 'no queue delivers to it',
};

/** The other end of a flow that a fault acts on. */
export function peerOf({ targets }: Fault, flow: Flow): string {
  return targets.traffic === 'sent' ? flow.to : flow.from;
}

/** The flows that a fault would act on at a component. */
export function touchedFlows(system: System, fault: Fault, component: string): Flow[] {
  const { traffic, peer_kinds } = fault.targets;
  const touched = (flow: Flow): boolean => {
    const endpoint = `${flow.to}.${flow.operation}`;
    const caller = system.components[flow.from];
    if (traffic === 'writes') return operationOf(system, endpoint).writes;
    if (traffic === 'consumed') return caller?.kind === 'queue';
    if (traffic !== 'used') return true;
    return Object.values(caller?.operations ?? {}).some((operation) =>
      callsOf(operation).some(({ call }) => call.uses === endpoint),
    );
  };
  const peerFits = (flow: Flow) =>
    !peer_kinds || peer_kinds.some((kind) => kind === system.components[peerOf(fault, flow)]?.kind);
  return flowsOf(system).filter(
    (flow) => (traffic === 'sent' ? flow.from : flow.to) === component && touched(flow) && peerFits(flow),
  );
}

/** Why a component cannot have a fault, or null if it can. It depends on the system's structure alone. */
export function whyIneligible(system: System, fault: Fault, component: string): string | null {
  const { kinds, min_replicas, traffic, peer_kinds } = fault.targets;
  const { kind, replicas } = componentOf(system, component);
  if (!kinds.includes(kind)) return `it is not a ${kinds.join(' or ')}`;
  if (replicas < min_replicas) return `it has fewer than ${min_replicas} replicas`;
  if (touchedFlows(system, fault, component).length > 0) return null;
  return NO_TRAFFIC[traffic] + (peer_kinds ? ` (the other end must be a ${peer_kinds.join(' or ')})` : '');
}

export interface Candidate {
  component: string;
  fault: Fault;
}

/** Every eligible pair of a system and a catalog, in an order that tells nothing. */
export function candidatesOf(system: System, faults: readonly Fault[]): Candidate[] {
  return Object.keys(system.components)
    .sort()
    .flatMap((component) =>
      faults.filter((fault) => !whyIneligible(system, fault, component)).map((fault) => ({ component, fault })),
    );
}

export function allowedCauses(candidates: readonly Candidate[]): string[] {
  return [NO_FAULT, ...candidates.map(({ component, fault }) => causeId(component, fault.id))];
}
