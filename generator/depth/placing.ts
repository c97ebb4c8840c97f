import type { Fault } from '../../contract/fault.js';
import { related } from '../../contract/relations.js';
import { causeId } from '../../contract/task.js';
import type { Candidate } from '../../faults/eligibility.js';
import { type Injection, landingOf } from '../../faults/injection.js';
import { distanceOf } from '../../faults/signatures/chains.js';
import { flowsOf } from '../../faults/traffic.js';
import type { Bystander } from '../scenarios/scenario.js';
import type { Range } from '../scenarios/structure.js';
import { whyNotDrawn } from '../systems/sites.js';
import { type Chain, endOf, entitiesIn } from './chain.js';
import type { Drawing } from './rules.js';

const MOST_ON_PATH = 2;
/** For the parameters that are multiples of what a journey can bear: a dose that it does bear, and one that a rule does. */
const BORNE: Record<string, Range> = { times_slack: [0.1, 0.22], times_budget: [0.1, 0.2] };
const UNHEEDED: Record<string, Range> = { times_slack: [0.15, 0.25], times_budget: [1.8, 3] };

export interface Setting {
  journey: string;
  /** The cause's, if there is one. */
  chain: Chain | null;
  place(candidate: Candidate): Injection;
}

/** A service on the cause's chain, and the one of its peers that the trouble comes from. */
export interface Fork {
  service: string;
  peer: string;
}

/** Where someone who follows the chain back must choose among peers: at each rule, and above its end. */
export function forksOf(chain: Chain, journey: string, { rehearsals: { run } }: Drawing): Fork[] {
  const end = endOf(chain);
  const above = flowsOf(run.system).find((flow) => flow.journey === journey && flow.to === end);
  const forks = chain.rules.map(({ component, watches }) => ({ service: component, peer: watches }));
  return [...forks, ...(above ? [{ service: above.from, peer: end }] : [])];
}

const canBeMild = ({ params }: Fault) => Object.keys(params).some((name) => name in BORNE);

function meets(journey: string, drawn: Injection, { targets }: Fault, { rehearsals: { run } }: Drawing): boolean {
  const { component, victim, peer, operation } = drawn;
  return flowsOf(run.system).some(
    (flow) =>
      flow.journey === journey &&
      (operation ?? flow.operation) === flow.operation &&
      (victim || targets.traffic !== 'sent'
        ? flow.to === landingOf(drawn)
        : flow.from === component && (peer ?? flow.to) === flow.to),
  );
}

/**
 * Places a fault where it lands on no entity of another's, and is mild if the journey meets it. At a `fork` it lands
 * on another of that service's peers, and is too mild for the service's rule.
 */
export function placeBystander(
  fault: Fault,
  { standing, onPaths, fork }: { standing: readonly Chain[]; onPaths: number; fork?: Fork | undefined },
  { journey, chain, place }: Setting,
  drawing: Drawing,
): Bystander | undefined {
  const {
    candidates,
    dice,
    rehearsals: { run },
  } = drawing;
  // A rule lists only peers that stay calm, so a harsher suspect would be ruled out at a glance.
  if (fork && !canBeMild(fault)) return undefined;
  const { topology } = run.scene;
  const taken = standing.flatMap(entitiesIn);
  const fronts = chain
    ? [...entitiesIn(chain).filter((name) => name !== chain.head.component), chain.head.peer ?? landingOf(chain.head)]
    : [];
  const beside = fork && related(topology, fork.service, 'callee').filter((name) => name !== fork.peer);
  for (const candidate of dice.shuffled(candidates.filter((each) => each.fault === fault))) {
    const { component } = candidate;
    if (taken.includes(component) || (beside && !fault.targets.victim && !beside.includes(component))) continue;
    if (whyNotDrawn(run, fault, component) || fronts.some((front) => distanceOf(candidate, front, topology) === 0))
      continue;
    const drawn = place(candidate);
    const onPath = meets(journey, drawn, fault, drawing);
    if (taken.includes(landingOf(drawn)) || (beside && !beside.includes(landingOf(drawn)))) continue;
    if (onPath && (!canBeMild(fault) || onPaths >= MOST_ON_PATH)) continue;
    const ranges = onPath ? BORNE : fork ? UNHEEDED : {};
    const doses = Object.entries(drawn.params).map(([name, value]) => {
      const range = ranges[name];
      return [name, range ? dice.between(...range) : value];
    });
    return { ...drawn, params: Object.fromEntries(doses), by: causeId(component, fault.id), onPath, chain: [] };
  }
  return undefined;
}
