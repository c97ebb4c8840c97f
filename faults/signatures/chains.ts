import { type Relation, reachedFrom, related } from '../../contract/relations.js';
import type { Topology } from '../../contract/telemetry.js';
import { type Candidate, candidateOf } from '../eligibility.js';
import type { Injection } from '../injection.js';
import type { Reaction } from '../reaction.js';

const FAR = 100;

/** The entities on which a fault lands first. */
export function landings({ component, fault: { targets } }: Candidate, topology: Topology): string[] {
  return targets.victim ? related(topology, component, targets.victim.is) : [];
}

/** The entities on which a fault acts. */
function startsOf(candidate: Candidate, topology: Topology): string[] {
  const { component } = candidate;
  // A cache's misses fall on the databases of its callers, and so hurt whoever else uses those.
  const isCache = topology.components.some(({ name, kind }) => name === component && kind === 'cache');
  const behind = isCache ? related(topology, component, 'sibling', ['database']) : [];
  return [component, ...landings(candidate, topology), ...behind];
}

/** Where a fault's trouble can show: where it lands, and up and down the calls from there. */
export function reachOf(candidate: Candidate, topology: Topology): Set<string> {
  const { component } = candidate;
  const starts = startsOf(candidate, topology);
  return new Set([
    ...reachedFrom(topology, starts, 'callers'),
    ...reachedFrom(topology, starts, 'callees'),
    ...related(topology, component, 'sibling'),
    ...starts.flatMap((start) => related(topology, start, 'node')),
  ]);
}

/** Whether a verifier that saw both would take `later` for a mere consequence of `earlier`. */
export const accountsFor = (earlier: Candidate, later: Candidate, reach: (of: Candidate) => Set<string> | undefined) =>
  earlier.fault.leads_to?.includes(later.fault.id) === true && reach(earlier)?.has(later.component) === true;

/** The calls between an entity and the nearest place where a fault acts, or where its signature says that it shows. */
export function distanceOf(candidate: Candidate, entity: string, topology: Topology): number {
  const { component, fault } = candidate;
  const peers = fault.signature.flatMap(({ peer, peer_kinds }) =>
    peer ? related(topology, component, peer, peer_kinds) : [],
  );
  return Math.min(
    ...[...startsOf(candidate, topology), ...peers].map((start) => callsBetween(topology, start, entity, FAR)),
  );
}

/** A standing rule that is seen to be acting. It looks like its fault, and is a link after the peer that it watches. */
export interface Reacting extends Candidate {
  watches: string;
}

export interface Weighing {
  reacting?: readonly Reacting[];
  /** Where other faults are in force too, only those nearest to the trouble count. */
  nearest?: boolean;
}

/** Of the causes whose signatures hold, those that have a chain to the site and are not a later link of another's. */
export function earliestLinks(
  holding: readonly Candidate[],
  topology: Topology,
  site: string | null,
  { reacting = [], nearest = false }: Weighing = {},
): Candidate[] {
  const isReaction = ({ component, fault }: Candidate) =>
    reacting.some((rule) => rule.component === component && rule.fault.id === fault.id);
  const all = [...reacting, ...holding.filter((candidate) => !isReaction(candidate))];
  const reaches = new Map(all.map((candidate) => [candidate, reachOf(candidate, topology)]));
  const behind = (end: string | null, passed: readonly Candidate[]): Candidate[] => {
    const linked = all.filter((candidate) => end === null || reaches.get(candidate)?.has(end));
    // A rule has a reason of its own to act, so it is never a mere consequence. Behind a rule, a cause need not reach the end itself.
    const follows = (later: Candidate) =>
      !isReaction(later) &&
      (reacting.length > 0 && !nearest ? all : [...linked, ...passed]).some(
        (other) => other !== later && accountsFor(other, later, (of) => reaches.get(of)),
      );
    const first = linked.filter((candidate) => !follows(candidate) && !passed.includes(candidate));
    const distances = first.map((candidate) => (nearest && end ? distanceOf(candidate, end, topology) : 0));
    return first
      .filter((_, place) => distances[place] === Math.min(...distances))
      .flatMap((link) => {
        const rule = reacting.find((each) => each === link);
        return rule ? behind(rule.watches, [...passed, rule]) : link;
      });
  };
  return [...new Set(behind(site, []))];
}

/** The components on a shortest way along calls, in either direction, with both ends; null if there is none. */
export function wayBetween({ calls }: Topology, start: string, end: string): string[] | null {
  const ways = new Map([[start, [start]]]);
  for (const [name, way] of ways) {
    if (name === end) return way;
    for (const { from, to } of calls) {
      const next = from === name ? to : to === name ? from : name;
      if (!ways.has(next)) ways.set(next, [...way, next]);
    }
  }
  return null;
}

const callsBetween = (topology: Topology, start: string, end: string, ifNotJoined = 1) =>
  (wayBetween(topology, start, end)?.length ?? ifNotJoined + 1) - 1;

export const ALONG_CALLS: Relation[] = ['caller', 'callee', 'sibling', 'downstream'];

/** Whether trouble that lands on a victim reaches the site only by coming back through its cause, and so crosses no victim. */
export const turnsBack = ({ component, fault }: Candidate, victim: string, site: string, topology: Topology) =>
  fault.targets.victim?.own_calls === true && wayBetween(topology, victim, site)?.includes(component) === true;

/** The entities crossed on the shortest way from a cause to the site. A pod's own node or zone is no hop. */
export function hopsOf(cause: Candidate, victim: string | undefined, site: string, topology: Topology): number {
  const { component, fault } = cause;
  const relation = fault.targets.victim?.is;
  if (site === component || !victim || !relation || turnsBack(cause, victim, site, topology))
    return callsBetween(topology, component, site);
  if (ALONG_CALLS.includes(relation))
    return callsBetween(topology, component, victim) + callsBetween(topology, victim, site);
  const isPlace = !topology.components.some(({ name }) => name === component);
  return Number(!isPlace) + (landings(cause, topology).includes(site) ? 0 : callsBetween(topology, victim, site));
}

/** One fault or reaction of a chain, and the entity that it reaches. */
export interface Leg {
  actor: Injection | Reaction;
  like: Candidate;
  end: string;
}

/** A chain's legs. Each ends at the peer that the next one watches, and the last at `end`. */
export const legsOf = (
  candidates: readonly Candidate[],
  head: Injection,
  rules: readonly Reaction[],
  end: string,
): Leg[] =>
  [head, ...rules].map((actor, place) => ({
    actor,
    like: candidateOf(candidates, actor),
    end: rules[place]?.watches ?? end,
  }));

/** From a watched peer to the service that reacts is one more. */
export const hopsAlong = (legs: readonly Leg[], topology: Topology) =>
  legs.reduce((hops, { like, actor, end }) => hops + hopsOf(like, actor.victim, end, topology), legs.length - 1);
