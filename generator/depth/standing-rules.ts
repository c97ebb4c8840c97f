import type { Reaction } from '../../faults/reaction.js';
import { type Chain, isCalm } from './chain.js';
import type { Effects } from './rehearsal.js';
import { clashes, type Drawing, rulesOn } from './rules.js';

/** The share of services that have a rule although nothing is to set it off. */
const IDLE_SHARE = 0.7;

/**
 * The rules of the chains, and idle ones, so that having a rule says nothing of a service. Each also watches the
 * peers that stayed calm in every rehearsal, so that it does not name the one that matters.
 */
export function standingRules(chains: Chain[], rehearsed: (Effects | null)[], drawing: Drawing): Reaction[] {
  const { rehearsals, dice } = drawing;
  const calm = rehearsals.calls.filter((call) => rehearsed.every((effects) => !effects || isCalm(call, effects)));
  const rules = chains.flatMap((chain) => chain.rules);
  // Beside the fault that it looks like, a rule would leave it open which of the two was at work.
  const doubles = (rule: Reaction) =>
    chains.some(({ head }) => head.component === rule.component && head.fault === rule.fault);
  for (const service of new Set(calm.map(({ from }) => from))) {
    if (!dice.chance(IDLE_SHARE)) continue;
    const [idle] = rulesOn(dice.pick(calm.filter(({ from }) => from === service)), drawing);
    if (idle && !clashes(idle, rules) && !doubles(idle)) rules.push(idle);
  }
  return rules.map((rule) => {
    const others = calm.filter(({ from, to }) => from === rule.component && to !== rule.peer);
    return { ...rule, slowMs: { ...rule.slowMs, ...Object.fromEntries(others.map(({ to, slowMs }) => [to, slowMs])) } };
  });
}
