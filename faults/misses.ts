import { callsOf, componentOf, type System, splitEndpoint } from '../contract/system.js';
import type { Script } from '../simulator/play.js';
import type { Target } from './mechanism.js';
import { callsPerS, flowsOf, isBacked, journeyPerS } from './traffic.js';

/** An operation with more of its own traffic than this, as a share of a cold cache's, cannot be made dear harmlessly. */
const MOST_USUAL_SHARE = 0.1;
/** A dearer miss would time out though nothing else were wrong. */
const MOST_CPU_MS = 350;

/** The misses a second if a cache held nothing. A request asks for one key, however often. */
function coldMissesPerS(system: System, cache: string): number {
  const reads = flowsOf(system).filter((flow) => flow.to === cache && isBacked(system, flow));
  return Object.keys(system.journeys).reduce((perS, journey) => {
    const visits = reads.reduce((sum, flow) => sum + (flow.journey === journey ? flow.visits : 0), 0);
    return perS + Math.min(1, visits) * journeyPerS(system, journey);
  }, 0);
}

/** The operations that a miss of this cache calls first. */
export function fallbacksOf({ components }: System, cache: string): Set<string> {
  const calls = Object.values(components).flatMap(({ operations }) => Object.values(operations).flatMap(callsOf));
  return new Set(calls.flatMap(({ call }) => (splitEndpoint(call.call)[0] === cache && call.on_miss?.[0]?.call) || []));
}

/**
 * A standing condition: what is behind a cache has come to rely on it, and would need this many times its CPU if every
 * read missed. While the cache is warm, few requests pay for that.
 */
export function* relyOnCache(target: Target, cache: string, timesCapacity: number): Script {
  const { system } = target;
  const coldPerS = coldMissesPerS(system, cache);
  for (const fallback of fallbacksOf(system, cache)) {
    const [name, operation] = splitEndpoint(fallback);
    const usual = flowsOf(system).filter((flow) => flow.to === name && flow.operation === operation);
    if (callsPerS(system, usual) >= MOST_USUAL_SHARE * coldPerS) continue;
    const { kind, replicas, cpu_limit_cores } = componentOf(system, name);
    const pods = kind === 'database' ? Math.max(1, replicas - 1) : replicas;
    const cpuMs = Math.min(MOST_CPU_MS, (1000 * timesCapacity * pods * cpu_limit_cores) / coldPerS);
    yield* target.set({ extraWork: { operation, cpuMs } }, [name]);
  }
}
