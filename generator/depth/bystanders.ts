import { landingOf } from '../../faults/injection.js';
import type { Bystander } from '../scenarios/scenario.js';
import { type Chain, callOf, drawChain, entitiesIn, isCalm, partsOf, UNHURT } from './chain.js';
import { type Fork, forksOf, placeBystander, type Setting } from './placing.js';
import { burnOf, type Effects } from './rehearsal.js';
import type { Drawing } from './rules.js';

const TRIALS_EACH = 2;
const RULE_TRIALS = 2;

export interface BystanderOrder extends Setting {
  wanted: number;
  /** The chance of trying to give one a rule of its own to set off. */
  reactionChance: number;
}

export interface Standers {
  bystanders: Bystander[];
  chains: Chain[];
  /** What they do together; null if there are none. */
  effects: Effects | null;
}

/**
 * Faults drawn one by one as a cause is: first a suspect for each fork of the cause's chain, and then anywhere. Each is
 * kept if, all together, they spare the journey and set off none of the cause's rules.
 */
export function drawBystanders(order: BystanderOrder, drawing: Drawing): Standers {
  const { journey, chain, wanted, reactionChance } = order;
  const { rehearsals, candidates, dice } = drawing;
  const own = chain ? [chain] : [];
  const kept: Standers = { bystanders: [], chains: [], effects: null };
  const spares = (effects: Effects) =>
    burnOf(effects, journey) < UNHURT && (chain?.rules ?? []).every((rule) => isCalm(callOf(rule, drawing), effects));

  /** With a rule of its own where that can be; null if it does not spare the cause's. */
  function chainFrom(head: Bystander, standing: Chain[]): Chain | null {
    const short = { head, rules: [], effects: [] };
    if (head.onPath || !dice.chance(reactionChance)) return short;
    const taken = standing.flatMap(({ rules }) => rules);
    const long = drawChain(head, { wanted: 1, trials: RULE_TRIALS, taken }, drawing);
    const spared = long.effects.map(spares);
    const isApart = long.rules.every((rule) => !standing.flatMap(entitiesIn).includes(landingOf(rule)));
    return isApart && spared.every(Boolean) ? long : spared[0] ? short : null;
  }

  function add(upTo: number, fork?: Fork): void {
    let trials = TRIALS_EACH * (upTo - kept.bystanders.length);
    for (const fault of dice.shuffled([...new Set(candidates.map((each) => each.fault))])) {
      if (kept.bystanders.length >= upTo || trials <= 0) return;
      const standing = [...own, ...kept.chains];
      if (standing.flatMap(partsOf).some((part) => part.fault === fault.id)) continue;
      const onPaths = kept.bystanders.filter(({ onPath }) => onPath).length;
      const placed = placeBystander(fault, { standing, onPaths, fork }, order, drawing);
      if (!placed) continue;
      trials--;
      const next = fork ? { head: placed, rules: [], effects: [] } : chainFrom(placed, standing);
      const effects = next && rehearsals.of([...kept.chains, next].flatMap(partsOf), own.flatMap(partsOf));
      if (!effects || !spares(effects)) continue;
      kept.bystanders.push({ ...placed, chain: next.rules.map(({ by }) => by) });
      kept.chains.push(next);
      kept.effects = effects;
    }
  }

  for (const fork of chain ? forksOf(chain, journey, drawing) : []) add(kept.bystanders.length + 1, fork);
  add(wanted);
  // With the chain's earlier links they could exhaust a gateway, and the journey would be hurt by another way.
  const earlier = own.flatMap(partsOf).slice(0, -1);
  const hurtsSooner = () => burnOf(rehearsals.of([...earlier, ...kept.chains.flatMap(partsOf)]), journey) >= 1;
  while (earlier.length > 0 && kept.chains.length > 0 && hurtsSooner()) {
    kept.chains.pop();
    kept.bystanders.pop();
  }
  return kept;
}
