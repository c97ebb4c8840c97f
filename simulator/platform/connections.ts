import { related } from '../../contract/relations.js';
import type { System } from '../../contract/system.js';
import { topologyOf } from '../../contract/topology.js';
import { mixText } from '../draws.js';
import { covers } from '../subsystem.js';
import type { Surroundings } from '../surroundings.js';
import type { Pod } from './pod.js';
import type { ReplicaSet } from './replica-set.js';

/** Each pool closes its oldest connection this often, and must then ask for another like anyone else. */
const RECYCLE_S = 30;

const isUp = (pod: Pod) => pod.driver?.lifecycle.up === true;

/** The connections that callers' pools keep open to databases. They close with the process at either end. */
export class Connections {
  /** By a database's pod, then by a caller's. */
  private held = new Map<Pod, Map<Pod, number>>();

  constructor(
    private readonly system: System,
    private readonly sets: ReadonlyMap<string, ReplicaSet>,
  ) {}

  tick(second: number): void {
    const before = this.held;
    this.held = new Map();
    for (const set of this.sets.values()) {
      if (set.spec.kind !== 'database') continue;
      const callers = related(topologyOf(this.system), set.component, 'caller')
        .flatMap((name) => this.sets.get(name)?.pods ?? [])
        .filter(isUp);
      for (const pod of set.pods) if (isUp(pod)) this.held.set(pod, allot(set, callers, before.get(pod), second));
    }
  }

  /** Those to one of a database's pods. */
  to(pod: Pod): Surroundings['pooled'] {
    const pooled = new Map<string, number>();
    for (const [{ component }, count] of this.held.get(pod) ?? [])
      pooled.set(component, (pooled.get(component) ?? 0) + count);
    return Object.fromEntries(pooled);
  }

  /** Those of one caller's pod, to all databases. */
  heldBy(pod: Pod): number {
    let count = 0;
    for (const holders of this.held.values()) count += holders.get(pod) ?? 0;
    return count;
  }
}

/** The pool that is shortest of connections asks most often, so it gets those that come free. */
function allot(
  { component, policy }: ReplicaSet,
  callers: Pod[],
  before: Map<Pod, number> | undefined,
  second: number,
): Map<Pod, number> {
  let room = policy.max_connections;
  const pools = callers.map((pod) => {
    let wanted = 1;
    for (const { peer, count } of pod.settings.idleConnections)
      if (covers(peer, component)) wanted = Math.max(wanted, count);
    const recycled = (second + (mixText(0, pod.name) >>> 8)) % RECYCLE_S === 0;
    const kept = Math.min(wanted, Math.max(0, (before?.get(pod) ?? 0) - Number(recycled)));
    room -= kept;
    return { pod, kept, short: wanted - kept };
  });
  const held = new Map<Pod, number>();
  for (const { pod, kept, short } of pools.sort((a, b) => b.short - a.short)) {
    const opened = Math.min(short, room);
    room -= opened;
    held.set(pod, kept + opened);
  }
  return held;
}
