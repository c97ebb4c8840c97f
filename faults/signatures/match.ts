import { related } from '../../contract/relations.js';
import type { Route } from '../../contract/signature.js';
import { causeId } from '../../contract/task.js';
import type { Candidate } from '../eligibility.js';
import { earliestLinks, type Weighing } from './chains.js';
import { describeReading, read, type Scene, type Subject } from './conditions.js';

function subjectsOf({ peer, peer_kinds }: Route, { topology }: Scene, target: string): Subject[] {
  if (!peer) return [{ target, peer: null }];
  return related(topology, target, peer, peer_kinds).map((name) => ({ target, peer: name }));
}

function routeHolds({ all, none }: Route, scene: Scene, subject: Subject): boolean {
  const holds = (condition: Route['all'][number]) => read(condition, scene, subject).holds;
  return all.every(holds) && !none.some(holds);
}

export function signatureHolds({ component, fault }: Candidate, scene: Scene): boolean {
  return fault.signature.some((route) =>
    subjectsOf(route, scene, component).some((subject) => routeHolds(route, scene, subject)),
  );
}

/** A fault as a standing rule shows it, which is with no change. */
export function asReaction({ component, fault }: Candidate): Candidate {
  const signature = fault.signature.map((route) => ({
    ...route,
    all: route.all.filter((each) => !('change' in each)),
  }));
  return { component, fault: { ...fault, signature } };
}

/**
 * Every cause whose signature holds or, on a platform, those of them that are the earliest link behind the site. This
 * is all that a verifier does, and it is not told the answer.
 */
export function matchingCauses(
  candidates: readonly Candidate[],
  scene: Scene,
  site: string | null = null,
  weighing?: Weighing,
): string[] {
  const holding = candidates.filter((candidate) => signatureHolds(candidate, scene));
  const matches = scene.topology.nodes ? earliestLinks(holding, scene.topology, site, weighing) : holding;
  return matches.map(({ component, fault }) => causeId(component, fault.id));
}

/** Gives the numbers: of the route that holds or, if none does, of what stands in each route's way. */
export function explainSignature({ component, fault }: Candidate, scene: Scene): string {
  const routes = fault.signature.map((route) => {
    const trials = subjectsOf(route, scene, component).map((subject) => {
      const readAll = (conditions: Route['all']) =>
        conditions.map((condition) => {
          const reading = read(condition, scene, subject);
          return { holds: reading.holds, text: describeReading(condition, reading) };
        });
      const [all, none] = [readAll(route.all), readAll(route.none)];
      const unmet = all.filter(({ holds }) => !holds).map(({ text }) => `lacks ${text}`);
      const obstacles = [...unmet, ...none.filter(({ holds }) => holds).map(({ text }) => `is ruled out by ${text}`)];
      const story = obstacles.length > 0 ? obstacles.join('; ') : `holds: ${all.map(({ text }) => text).join('; ')}`;
      return {
        distance: obstacles.length + 2 * unmet.length,
        text: `via ${route.via}${subject.peer ? ` with ${subject.peer}` : ''} ${story}`,
      };
    });
    return (
      trials.sort((a, b) => a.distance - b.distance)[0] ?? { distance: 1, text: `via ${route.via} has no such peer` }
    );
  });
  return (routes.find(({ distance }) => distance === 0)?.text ?? routes.map(({ text }) => text).join('. ')).concat('.');
}
