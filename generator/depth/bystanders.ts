import type { Fault } from '../../contract/fault.js';
import { causeId } from '../../contract/task.js';
import { type Candidate, candidateOf } from '../../faults/eligibility.js';
import { type Injection, landingOf } from '../../faults/injection.js';
import { distanceOf } from '../../faults/signatures/chains.js';
import { flowsOf } from '../../faults/traffic.js';
import type { Bystander } from '../scenarios/scenario.js';
import { whyNotDrawn } from '../systems/sites.js';
import { type Chain, callOf, drawChain, entitiesIn, isCalm, partsOf, UNHURT } from './chain.js';
import { burnOf, type Effects } from './rehearsal.js';
import type { Drawing } from './rules.js';

const TRIALS_EACH = 2;
const RULE_TRIALS = 2;
const MOST_ON_PATH = 2;
/** Of the parameters that are multiples of what a journey can bear, the range that it does bear. */
const BORNE: Record<string, [number, number]> = { times_slack: [0.15, 0.3], times_budget: [0.15, 0.3] };

export interface BystanderOrder {
  journey: string;
  /** The cause's, if there is one. */
  chain: Chain | null;
  wanted: number;
  /** The chance of trying to give one a rule of its own to set off. */
  reactionChance: number;
  place(candidate: Candidate): Injection;
}

export interface Standers {
  bystanders: Bystander[];
  chains: Chain[];
  /** What they do together; null if there are none. */
  effects: Effects | null;
}

const canBeMild = ({ params }: Fault) => Object.keys(params).some((name) => name in BORNE);

/** Faults drawn one by one as a cause is. Each is kept if, all together, they spare the journey and the cause's rules. */
export function drawBystanders(order: BystanderOrder, drawing: Drawing): Standers {
  const { journey, chain, wanted, reactionChance } = order;
  const { rehearsals, candidates, dice } = drawing;
  const own = chain ? [chain] : [];
  const kept: Standers = { bystanders: [], chains: [], effects: null };
  const spares = (effects: Effects) =>
    burnOf(effects, journey) < UNHURT && (chain?.rules ?? []).every((rule) => isCalm(callOf(rule, drawing), effects));
  const faults = new Set(candidates.map(({ fault }) => fault));
  let trials = TRIALS_EACH * wanted;
  for (const fault of dice.shuffled([...faults])) {
    if (kept.bystanders.length === wanted || trials === 0) break;
    const others = [...own, ...kept.chains];
    const mayBeMet = canBeMild(fault) && kept.bystanders.filter(({ onPath }) => onPath).length < MOST_ON_PATH;
    const placed =
      !others.flatMap(partsOf).some((part) => part.fault === fault.id) &&
      placeApart(fault, others, mayBeMet, order, drawing);
    if (!placed) continue;
    trials--;
    const taken = others.flatMap(({ rules }) => rules);
    const reacts = !placed.onPath && dice.chance(reactionChance);
    const short: Chain = { head: placed, rules: [], effects: [] };
    const long = reacts ? drawChain(placed, { wanted: 1, trials: RULE_TRIALS, taken }, drawing) : short;
    const isApart = (rule: Injection) =>
      !others.flatMap(entitiesIn).includes(landingOf(rule)) && rule.journey !== journey;
    const next = long.rules.every(isApart) && long.effects.every(spares) ? long : short;
    if (long.effects[0] && !spares(long.effects[0])) continue;
    const effects = rehearsals.of([...kept.chains, next].flatMap(partsOf), own.flatMap(partsOf));
    if (!spares(effects)) continue;
    kept.bystanders.push({ ...placed, chain: next.rules.map(({ by }) => by) });
    kept.chains.push(next);
    kept.effects = effects;
  }
  return kept;
}

/** Places a fault where it lands on none of the others' entities, and off the journey's path unless it `mayBeMet`. */
function placeApart(
  fault: Fault,
  others: readonly Chain[],
  mayBeMet: boolean,
  { journey, chain, place }: BystanderOrder,
  { rehearsals: { run }, candidates, dice }: Drawing,
): Bystander | undefined {
  const taken = others.flatMap(entitiesIn);
  const fronts = chain
    ? entitiesIn(chain).filter((name) => name !== candidateOf(candidates, chain.head).component)
    : [];
  for (const candidate of dice.shuffled(candidates.filter((each) => each.fault === fault))) {
    const { component } = candidate;
    if (taken.includes(component) || whyNotDrawn(run, fault, component)) continue;
    if (fronts.some((front) => distanceOf(candidate, front, run.scene.topology) === 0)) continue;
    const drawn = place(candidate);
    const { victim, peer, operation } = drawn;
    const onPath = flowsOf(run.system).some(
      (flow) =>
        flow.journey === journey &&
        (operation ?? flow.operation) === flow.operation &&
        (victim || fault.targets.traffic !== 'sent'
          ? flow.to === landingOf(drawn)
          : flow.from === component && (peer ?? flow.to) === flow.to),
    );
    if (taken.includes(landingOf(drawn)) || (onPath && !mayBeMet)) continue;
    const doses = Object.entries(drawn.params).map(([name, value]) => {
      const borne = onPath && BORNE[name];
      return [name, borne ? dice.between(...borne) : value];
    });
    return { ...drawn, params: Object.fromEntries(doses), by: causeId(component, fault.id), onPath, chain: [] };
  }
  return undefined;
}
