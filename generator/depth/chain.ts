import { candidateOf } from '../../faults/eligibility.js';
import { type Injection, landingOf } from '../../faults/injection.js';
import { type Reaction, TROUBLED_SHARE } from '../../faults/reaction.js';
import { accountsFor, hopsAlong, legsOf, reachOf } from '../../faults/signatures/chains.js';
import { burnOf, type Call, type Effects } from './rehearsal.js';
import { clashes, type Drawing, rulesOn } from './rules.js';

/** A journey that uses up this many budgets is surely hurt, and one that uses fewer than this is not. */
const HURT = 4;
export const UNHURT = 0.6;
/** Chance alone neither sets a rule off below the one share, nor fails to above the other. */
const [CALM, TROUBLED] = [0.6 * TROUBLED_SHARE, 1.5 * TROUBLED_SHARE];

export const MOST_HOPS = 5;
const ON_ALL_CHANCE = 0.5;

/** A fault, the rules that it sets off one after another, and what each longer part of the chain does. */
export interface Chain {
  head: Injection;
  rules: Reaction[];
  effects: Effects[];
}

interface Search {
  wanted: number;
  trials: number;
  /** The rules of other chains. */
  taken?: readonly Reaction[];
  admits?(rule: Reaction): boolean;
}

export const partsOf = ({ head, rules }: Chain): Injection[] => [head, ...rules];
export const endOf = ({ head, rules }: Chain) => landingOf(rules.at(-1) ?? head);
export const entitiesIn = (chain: Chain) => [
  ...partsOf(chain).flatMap((part) => [part.component, landingOf(part)]),
  ...chain.rules.map(({ watches }) => watches),
];
const wholeOf = ({ effects }: Chain) => effects.at(-1) as Effects;
export const isCalm = (call: Call, { badShares }: Effects) => (badShares.get(call) ?? 1) < CALM;
const isTroubled = (call: Call, { badShares }: Effects) => (badShares.get(call) ?? 0) >= TROUBLED;

export const callOf = ({ component, watches }: Reaction, { rehearsals }: Drawing) =>
  rehearsals.calls.find(({ from, to }) => from === component && to === watches) as Call;

/** The journeys that the whole chain hurts, and no shorter part of it. */
export function newlyHurt(chain: Chain): string[] {
  const earlier = chain.effects.slice(0, -1);
  return [...wholeOf(chain).burns].flatMap(([journey, burn]) =>
    burn >= HURT && earlier.every((effects) => burnOf(effects, journey) < UNHURT) ? journey : [],
  );
}

/** The calls that the chain's last link spoils at first hand, and not by way of further calls. */
function spoiltCalls(chain: Chain, { rehearsals }: Drawing): Call[] {
  const [whole, earlier] = [wholeOf(chain), chain.effects.slice(0, -1)];
  const spoilt = rehearsals.calls.filter(
    (call) => isTroubled(call, whole) && earlier.every((each) => isCalm(call, each)),
  );
  const actors = partsOf(chain).map(({ component }) => component);
  const passesOn = (name: string) => spoilt.some(({ from }) => from === name);
  return spoilt.filter(({ from, to }) => !actors.includes(from) && (actors.includes(to) || !passesOn(to)));
}

const fallsOnAll = (rule: Reaction, { candidates }: Drawing) =>
  candidateOf(candidates, rule).fault.targets.victim?.is === 'any';

/** Whether a fault or a rule would pass for the cause of this one, which could then be no case. */
export const masks = (other: Injection, head: Injection, { candidates, rehearsals }: Drawing) =>
  accountsFor(candidateOf(candidates, other), candidateOf(candidates, head), (of) =>
    reachOf(of, rehearsals.run.scene.topology),
  );

/** The hops from a chain's head to the peer that a further rule watches. The rule adds at least two. */
const hopsUpTo = (next: Reaction, { head, rules }: Chain, { candidates, rehearsals }: Drawing) =>
  hopsAlong(legsOf(candidates, head, rules, next.watches), rehearsals.run.scene.topology);

/** The chains with one more rule, which hurts a journey that was well. Each that is tried takes one of the `budget`. */
function* longer(
  chain: Chain,
  drawing: Drawing,
  { taken = [], admits = () => true }: Search,
  budget: { left: number },
): Generator<Chain> {
  const { rehearsals, dice } = drawing;
  const met = entitiesIn(chain);
  const options = dice
    .shuffled(spoiltCalls(chain, drawing))
    .flatMap((call) => rulesOn(call, drawing).map((rule, place) => ({ rule, place })))
    // What falls on a service's own calls goes no further, so it is the last resort.
    .sort((a, b) => Number(!a.rule.victim) - Number(!b.rule.victim) || a.place - b.place);
  const tried = new Set<string>();
  const mayFallOnAll = dice.chance(ON_ALL_CHANCE);
  for (const { rule } of options) {
    const isWell = chain.effects.every((effects) => burnOf(effects, rule.journey ?? '') < UNHURT);
    const repeats = chain.rules.some(({ fault }) => fault === rule.fault) || chain.head.fault === rule.fault;
    // What falls on everyone nearly always makes a link, and would end most chains.
    if (fallsOnAll(rule, drawing) && !mayFallOnAll) continue;
    if (
      !isWell ||
      !admits(rule) ||
      repeats ||
      masks(rule, chain.head, drawing) ||
      tried.has(rule.by) ||
      clashes(rule, [...taken, ...chain.rules]) ||
      met.includes(landingOf(rule))
    )
      continue;
    if (hopsUpTo(rule, chain, drawing) + 2 > MOST_HOPS) continue;
    if (budget.left-- <= 0) return;
    tried.add(rule.by);
    const rules = [...chain.rules, rule];
    const next = { ...chain, rules, effects: [...chain.effects, rehearsals.of([chain.head, ...rules])] };
    if (newlyHurt(next).length === 0 || !rules.every((each) => isTroubled(callOf(each, drawing), wholeOf(next))))
      continue;
    // A rule that spoils the calls which set it off would outlive the cause, and be a second one.
    const alone = rehearsals.of([rule]);
    if (rules.every((each) => isCalm(callOf(each, drawing), alone))) yield next;
  }
}

/** The longest chain, of at most `wanted` rules, that a bounded search finds. It is composed by trial, and never scripted. */
export function drawChain(head: Injection, search: Search, drawing: Drawing): Chain {
  const { wanted, trials } = search;
  const budget = { left: trials };
  const grow = (chain: Chain): Chain => {
    let best = chain;
    if (chain.rules.length === wanted) return best;
    for (const next of longer(chain, drawing, search, budget)) {
      const grown = grow(next);
      if (grown.rules.length > best.rules.length) best = grown;
      if (best.rules.length === wanted) break;
    }
    return best;
  };
  return grow({ head, rules: [], effects: [drawing.rehearsals.of([head])] });
}
