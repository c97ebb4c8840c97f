import { causeId } from '../../contract/task.js';
import type { Candidate } from '../../faults/eligibility.js';
import type { Reaction } from '../../faults/reaction.js';
import type { Dice } from '../dice.js';
import { drawParams } from '../scenarios/draw-injection.js';
import { sitesOf, whyNotDrawn } from '../systems/sites.js';
import type { Call, Rehearsals } from './rehearsal.js';

/** What every part of a deep scenario is drawn with. */
export interface Drawing {
  rehearsals: Rehearsals;
  candidates: readonly Candidate[];
  dice: Dice;
}

/** Every rule that could watch these calls, dosed, and in an order that favours no fault for its many victims. */
export function rulesOn({ from, to, slowMs }: Call, { rehearsals: { run }, candidates, dice }: Drawing): Reaction[] {
  const byFault = candidates.flatMap(({ component, fault }) => {
    const { reaction, targets } = fault;
    if (component !== from || !reaction || whyNotDrawn(run, fault, component)) return [];
    // What falls on the watched peer itself would keep its own cause alive.
    const sites = sitesOf(run, fault, component, targets.scopes[0] ?? 'whole').filter(({ peer }) => peer !== to);
    const rules = dice.shuffled(sites).map(
      (site): Reaction => ({
        ...site,
        fault: fault.id,
        params: drawParams(fault, [0.4, 1], dice),
        shape: 'sudden',
        periodUs: 0,
        onsetUs: 0,
        removalUs: 0,
        ...(reaction.aftermath && { remedy: reaction.aftermath }),
        by: `the rule ${causeId(component, fault.id)}`,
        name: reaction.name,
        watches: to,
        slowMs: { [to]: slowMs },
      }),
    );
    return [rules];
  });
  return dice
    .shuffled(byFault)
    .flatMap((rules) => rules.map((rule, place) => ({ rule, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ rule }) => rule);
}

/** A service has at most one rule. */
export const clashes = (rule: Reaction, others: readonly Reaction[]) =>
  others.some(({ component }) => component === rule.component);
