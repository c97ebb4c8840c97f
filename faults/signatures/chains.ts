import { type Relation, reachedFrom, related } from '../../contract/relations.js';
import type { Topology } from '../../contract/telemetry.js';
import type { Candidate } from '../eligibility.js';

/** The entities on which a fault lands first. */
function landings({ component, fault: { targets } }: Candidate, topology: Topology): string[] {
  return targets.victim ? related(topology, component, targets.victim.is) : [];
}

/** Where a fault's trouble can show: where it lands, and up and down the calls from there. */
function reachOf(candidate: Candidate, topology: Topology): Set<string> {
  const { component } = candidate;
  // A cache's misses fall on the databases of its callers, and so hurt whoever else uses those.
  const isCache = topology.components.some(({ name, kind }) => name === component && kind === 'cache');
  const behind = isCache ? related(topology, component, 'sibling', ['database']) : [];
  const starts = [component, ...landings(candidate, topology), ...behind];
  return new Set([
    ...reachedFrom(topology, starts, 'callers'),
    ...reachedFrom(topology, starts, 'callees'),
    ...related(topology, component, 'sibling'),
    ...starts.flatMap((start) => related(topology, start, 'node')),
  ]);
}

/** Of the causes whose signatures hold, those that have a chain to the site and are not a later link of another's. */
export function earliestLinks(holding: readonly Candidate[], topology: Topology, site: string | null): Candidate[] {
  const linked = holding
    .map((candidate) => ({ candidate, reach: reachOf(candidate, topology) }))
    .filter(({ reach }) => site === null || reach.has(site));
  const follows = (later: Candidate) =>
    linked.some(
      ({ candidate, reach }) =>
        candidate !== later && candidate.fault.leads_to?.includes(later.fault.id) && reach.has(later.component),
    );
  return linked.map(({ candidate }) => candidate).filter((candidate) => !follows(candidate));
}

/** The fewest calls between two components, in either direction. Any that are not joined count as one apart. */
function callsBetween({ calls }: Topology, start: string, end: string): number {
  const distances = new Map([[start, 0]]);
  for (const [name, distance] of distances) {
    for (const { from, to } of calls) {
      const next = from === name ? to : to === name ? from : name;
      if (!distances.has(next)) distances.set(next, distance + 1);
    }
  }
  return distances.get(end) ?? 1;
}

const ALONG_CALLS: Relation[] = ['caller', 'callee', 'sibling', 'downstream'];

/** The entities crossed on the shortest way from a cause to the site. A pod's own node or zone is no hop. */
export function hopsOf(cause: Candidate, victim: string | undefined, site: string, topology: Topology): number {
  const { component, fault } = cause;
  const relation = fault.targets.victim?.is;
  if (site === component || !victim || !relation) return callsBetween(topology, component, site);
  if (ALONG_CALLS.includes(relation))
    return callsBetween(topology, component, victim) + callsBetween(topology, victim, site);
  const isPlace = !topology.components.some(({ name }) => name === component);
  return Number(!isPlace) + (landings(cause, topology).includes(site) ? 0 : callsBetween(topology, victim, site));
}
