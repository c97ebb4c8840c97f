import { reachedFrom, related } from '../../contract/relations.js';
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

/** The entities crossed from a cause to the site. A pod's own node or zone is no hop. */
export function hopsOf(cause: Candidate, victim: string | undefined, site: string, topology: Topology): number {
  if (site === cause.component) return 0;
  const isPlace = !topology.components.some(({ name }) => name === cause.component);
  const between = victim !== undefined && !landings(cause, topology).includes(site);
  return Number(!isPlace) + Number(between);
}
