import type { Topology } from '../../../contract/telemetry.js';
import { isUnwell } from '../evidence/health.js';
import { nearest } from '../evidence/metrics.js';
import type { Incident } from './incident.js';

const MIN_UNWELL_SHARE = 0.2;

/** The components that are unwell for a good part of the time from shortly before the report, worst first. */
export function affectedComponents({ health, metrics: { timesMs }, reportedMs }: Incident): string[] {
  const from = Math.max(0, nearest(timesMs, reportedMs) - Math.floor(timesMs.length / 10));
  return [...health]
    .map(([name, states]) => ({ name, share: states.slice(from).filter(isUnwell).length / (states.length - from) }))
    .filter(({ share }) => share >= MIN_UNWELL_SHARE)
    .sort((a, b) => b.share - a.share)
    .map(({ name }) => name);
}

/** The named components, and callers enough to join each to the others or to an entry of the system. */
export function withCallers({ calls }: Topology, names: string[]): Set<string> {
  const part = new Set(names);
  // A set's iterator also visits what is added on the way.
  for (const name of part) {
    const callers = calls.filter(({ from, to }) => to === name && from !== name).map(({ from }) => from);
    if (callers[0] !== undefined && !callers.some((caller) => part.has(caller))) part.add(callers[0]);
  }
  return part;
}

export function withNeighbours({ calls }: Topology, name: string): Set<string> {
  const touching = calls.filter(({ from, to }) => from === name || to === name);
  return new Set([name, ...touching.flatMap(({ from, to }) => [from, to])]);
}

export function only({ components, calls, ...rest }: Topology, names: Set<string>): Topology {
  return {
    ...rest,
    components: components.filter(({ name }) => names.has(name)),
    calls: calls.filter(({ from, to }) => names.has(from) && names.has(to)),
  };
}
