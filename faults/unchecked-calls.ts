import { callsOf, componentOf, operationOf, type System, splitEndpoint } from '../contract/system.js';
import type { Flow } from './traffic.js';

const nameOf = ({ journey, from, to, operation }: Pick<Flow, 'journey' | 'from' | 'to' | 'operation'>) =>
  [journey, from, to, operation].join('\n');

const bySystem = new WeakMap<System, Set<string>>();

/**
 * Whether calls keep coming while their callee fails them. They do not if a breaker is on their way, or if their
 * request has needed the same callee before: it then fails earlier, and so sheds the load by itself.
 */
export function isUnchecked(system: System, flow: Flow): boolean {
  const unchecked = bySystem.get(system) ?? uncheckedIn(system);
  bySystem.set(system, unchecked);
  return unchecked.has(nameOf(flow));
}

function uncheckedIn(system: System): Set<string> {
  const unchecked = new Set<string>();
  for (const [journey, entry] of Object.entries(system.journeys)) {
    const needed = new Set<string>();
    const walk = (endpoint: string, behindBreaker: boolean): void => {
      const [from] = splitEndpoint(endpoint);
      const guarded = behindBreaker || componentOf(system, from).client.breaker;
      for (const { call, at } of callsOf(operationOf(system, endpoint))) {
        if (at.includes('on_miss')) continue;
        const [to, operation] = splitEndpoint(call.call);
        // A database's reads and writes go to different instances.
        const served = `${to} ${operationOf(system, call.call).writes}`;
        if (!guarded && !needed.has(served)) unchecked.add(nameOf({ journey, from, to, operation }));
        needed.add(served);
        walk(call.call, guarded);
      }
    };
    walk(entry.call, false);
  }
  return unchecked;
}
