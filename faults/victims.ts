import type { Fault } from '../contract/fault.js';
import { layoutOf } from '../contract/layout.js';
import { related } from '../contract/relations.js';
import { componentOf, type System } from '../contract/system.js';
import { topologyOf } from '../contract/topology.js';
import { statementsSent } from './statements.js';
import { type Flow, flowsOf, isBacked, writes } from './traffic.js';
import { isUnchecked } from './unchecked-calls.js';

/** A component on which a fault elsewhere can land. */
export interface Victim {
  name: string;
  /** The calls to it that suffer. */
  flows: Flow[];
  /** They fall on this many of so many pods. */
  struck: number;
  replicas: number;
}

type Traffic = NonNullable<Fault['targets']['victim']>['traffic'];

const SUFFERS: Record<Traffic, (system: System, flow: Flow) => boolean> = {
  served: () => true,
  reads: (system, flow) => !writes(system, flow),
  writes,
  backed: isBacked,
  unchecked: isUnchecked,
};

/** It depends on the system's structure alone. */
export function victimsOf(system: System, { targets: { victim } }: Fault, entity: string): Victim[] {
  if (!victim) return [];
  const topology = topologyOf(system);
  const shared = victim.is === 'neighbour' ? related(topology, entity, 'node') : null;
  return related(topology, entity, victim.is, victim.kinds).flatMap((name) => {
    if (victim.sent && statementsSent(system, entity, name, victim.sent).length === 0) return [];
    const { kind, replicas } = componentOf(system, name);
    const homes = layoutOf(system).homes.get(name) ?? [];
    const near = Array.from({ length: replicas }, (_, slot) => shared?.includes(homes[slot] ?? '') ?? true);
    // A database's first instance takes its writes, and the others its reads.
    const reaches = (flow: Flow) =>
      kind !== 'database' || (writes(system, flow) || replicas === 1 ? near[0] : near.includes(true, 1));
    const flows = flowsOf(system).filter(
      (flow) =>
        flow.to === name &&
        reaches(flow) &&
        (!victim.own_calls || (flow.from === entity && !flow.queue)) &&
        (victim.own_calls !== false || flow.from !== entity) &&
        SUFFERS[victim.traffic](system, flow),
    );
    const struck = kind === 'database' ? replicas : near.filter(Boolean).length;
    const sized = replicas >= victim.min_replicas && replicas <= (victim.max_replicas ?? replicas);
    return sized && flows.length > 0 ? { name, flows, struck, replicas } : [];
  });
}
