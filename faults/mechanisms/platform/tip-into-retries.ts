import { operationOf } from '../../../contract/system.js';
import { defineMechanism, MULTIPLE, type Target } from '../../mechanism.js';
import { callsPerS, flowsOf } from '../../traffic.js';

/** The most of a core, and of a journey's slack, that the statement takes in health. */
const MOST_LOAD = 0.2;
const MOST_OF_SLACK = 0.2;
/** A call is given the time of this many statements. Chance alone seldom queues so many. */
const PATIENCE = 8;
const MOST_RETRIES = 20;
const RETRY_WAIT_MS = 20;
/** A small pool would hold the retries back. */
const POOL = 16;
/** Real processes answer their first calls slowly, which would be trigger enough. */
const SETTLING_S = 10;

function termsOf({ system, victim, operation, headroom }: Target) {
  const { replicas, cpu_limit_cores } = victim.spec;
  const writes = operation === null || operationOf(system, `${victim.name}.${operation}`).writes;
  const cores = cpu_limit_cores * (writes ? 1 : Math.max(1, replicas - 1));
  const everyones = flowsOf(system).filter(
    (flow) => flow.to === victim.name && (operation ?? flow.operation) === flow.operation,
  );
  const cpuMs = Math.min((1000 * MOST_LOAD * cores) / callsPerS(system, everyones), MOST_OF_SLACK * headroom.latencyMs);
  return { cpuMs, capacityPerS: (1000 * cores) / cpuMs, timeoutMs: PATIENCE * cpuMs + 2 * headroom.callMs };
}

/**
 * Slows a database for some seconds, under a caller that retries freely. The database goes on with attempts that were
 * given up, so every new one times out too, and the retries keep its queue full once the slowness has passed.
 */
export default defineMechanism({
  params: { times_capacity: MULTIPLE, trigger_s: { min: 1, max: 60 } },
  *prepare(target, { times_capacity }) {
    const { cpuMs, capacityPerS, timeoutMs } = termsOf(target);
    const { operation, headroom } = target;
    const peer = target.victim.name;
    const count = Math.min(MOST_RETRIES, Math.ceil((times_capacity * capacityPerS) / headroom.callsPerS) - 1);
    yield* target.wait(SETTLING_S);
    yield* target.set({ extraWork: { operation, cpuMs } }, [peer]);
    yield* target.set({
      timeout: { peer, ms: 10 * Math.ceil(timeoutMs / 10) },
      steadyRetries: { peer, count, waitMs: RETRY_WAIT_MS },
      poolSize: Math.max(POOL, target.spec.client.pool, target.spec.client.store_pool),
    });
  },
  *apply(target, { trigger_s }) {
    const slowness = { operation: target.operation, waitMs: 2 * termsOf(target).timeoutMs };
    const end = yield* target.set({ extraWork: slowness }, [target.victim.name]);
    yield* target.wait(trigger_s);
    yield* end();
    return function* () {};
  },
});
