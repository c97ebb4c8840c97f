import { type Injection, landingOf } from '../../faults/injection.js';
import type { Bystander } from '../scenarios/scenario.js';
import { type Chain, callOf, drawChain, entitiesIn, isCalm, masks, partsOf, UNHURT } from './chain.js';
import { type Fork, forksOf, placeBystander, type Setting } from './placing.js';
import { burnOf, type Effects } from './rehearsal.js';
import type { Drawing } from './rules.js';

const TRIALS_EACH = 2;
const CHAIN_TRIALS = 4;
const RULE_TRIALS = 2;

export interface BystanderOrder extends Setting {
  wanted: number;
  /** Whether one of them is to set off a rule, as the cause may. */
  oneReacts: boolean;
}

export interface Standers {
  bystanders: Bystander[];
  chains: Chain[];
  /** What they do together; null if there are none. */
  effects: Effects | null;
}

/**
 * Faults drawn one by one as a cause is: one with a chain, a suspect for each fork of the cause's, and then any. Each is
 * kept if, all together, they spare the journey, and neither load the cause's chain nor set off its rules.
 */
export function drawBystanders(order: BystanderOrder, drawing: Drawing): Standers {
  const { journey, chain, wanted, oneReacts } = order;
  const { rehearsals, candidates, dice } = drawing;
  const own = chain ? [chain] : [];
  const kept: Omit<Standers, 'effects'> = { bystanders: [], chains: [] };
  /** What the first of them does, then the first two, and so on. */
  const together: Effects[] = [];
  // One that adds load on the cause's chain would be a fair explanation of it, and partly a true one.
  const spares = (effects: Effects) =>
    burnOf(effects, journey) < UNHURT &&
    !own.flatMap(entitiesIn).some((entity) => effects.loaded.has(entity)) &&
    (chain?.rules ?? []).every((rule) => isCalm(callOf(rule, drawing), effects));

  const masksCause = (other: Injection) => chain !== null && masks(other, chain.head, drawing);

  /** With a rule of its own; null if none was found that spares the cause's. */
  function chainFrom(head: Bystander, standing: Chain[]): Chain | null {
    const taken = standing.flatMap(({ rules }) => rules);
    const admits = (rule: Injection) =>
      rule.journey !== journey && !masksCause(rule) && !standing.flatMap(entitiesIn).includes(landingOf(rule));
    const long = drawChain(head, { wanted: 1, trials: RULE_TRIALS, taken, admits }, drawing);
    return long.rules.length > 0 && long.effects.every(spares) ? long : null;
  }

  function add(count: number, { fork, reacts }: { fork?: Fork; reacts?: true } = {}): void {
    const upTo = kept.bystanders.length + count;
    let trials = reacts ? CHAIN_TRIALS : TRIALS_EACH * count;
    for (const fault of dice.shuffled([...new Set(candidates.map((each) => each.fault))])) {
      if (kept.bystanders.length >= upTo || trials <= 0) return;
      const standing = [...own, ...kept.chains];
      if (standing.flatMap(partsOf).some((part) => part.fault === fault.id)) continue;
      const onPaths = kept.bystanders.filter(({ onPath }) => onPath).length;
      const placed = placeBystander(fault, { standing, onPaths, fork }, order, drawing);
      if (!placed || masksCause(placed) || (reacts && placed.onPath)) continue;
      trials--;
      const next = reacts ? chainFrom(placed, standing) : { head: placed, rules: [], effects: [] };
      const effects = next && rehearsals.of([...kept.chains, next].flatMap(partsOf), own.flatMap(partsOf));
      if (!effects || !spares(effects)) continue;
      kept.bystanders.push({ ...placed, chain: next.rules.map(({ by }) => by) });
      kept.chains.push(next);
      together.push(effects);
    }
  }

  if (oneReacts) add(1, { reacts: true });
  for (const fork of chain ? forksOf(chain, journey, drawing) : []) add(1, { fork });
  add(wanted - kept.bystanders.length);
  // With the chain's earlier links they could exhaust a gateway, and the journey would be hurt by another way.
  const earlier = own.flatMap(partsOf).slice(0, -1);
  const hurtsSooner = () => burnOf(rehearsals.of([...earlier, ...kept.chains.flatMap(partsOf)]), journey) >= 1;
  while (earlier.length > 0 && kept.chains.length > 0 && hurtsSooner()) {
    kept.chains.pop();
    kept.bystanders.pop();
  }
  return { ...kept, effects: together[kept.chains.length - 1] ?? null };
}
