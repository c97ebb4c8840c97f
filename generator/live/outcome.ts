import { z } from 'zod';
import { sum } from '../../contract/averages.js';
import { inTurn, type Step } from '../../contract/live/actions.js';
import { HORIZON_S } from '../../contract/live/clock.js';
import type { LiveOutcome } from '../../contract/live/outcome.js';
import { needsUndo } from '../../faults/remedy.js';
import { faultsIn, type Scenario } from '../scenarios/scenario.js';
import { addedHarm, badIn, gainOf, type Harm, harmSchema, lateBadIn, STEP_S } from './harm.js';
import { harmWith, type Play } from './live-run.js';
import { remedyActions } from './remedy-actions.js';

/** A remedy's gain must be this many standard deviations of the two counts that it is the difference of. */
const LEAST_DEVIATIONS = 5;

/** What every attempt at a case is measured against. */
export const yardsticksSchema = z.object({ idle: harmSchema, remedy: harmSchema });
export type Yardsticks = z.infer<typeof yardsticksSchema>;

export function yardsticksOf(play: Play): Yardsticks {
  const idle = harmWith(play, []);
  const { steps } = inTurn(remedyActions(play.scenario), 0);
  return { idle, remedy: steps.length > 0 ? harmWith(play, steps) : idle };
}

/** Null unless the remedy is one that an agent could apply, resolves the case, and gains well above noise. */
function remedysGain({ injection, alert }: Scenario, { idle, remedy }: Yardsticks): number | null {
  if (!injection || !alert || needsUndo(injection.remedy) || !remedy.resolved) return null;
  const gain = gainOf(remedy, idle, alert.journey);
  return gain > LEAST_DEVIATIONS * Math.sqrt(badIn(idle, alert.journey) + badIn(remedy, alert.journey)) ? gain : null;
}

/** Taking back one's own action is not counted, since that action was. */
function needless(scenario: Scenario, steps: readonly Step[]): number {
  const entityOf = ({ target }: Pick<Step, 'target'>) =>
    scenario.changes.find(({ id }) => id === target)?.component ?? target;
  const needed = [...faultsIn(scenario).map(({ component }) => component), ...remedyActions(scenario).map(entityOf)];
  const undoes = ({ do: name, target, value }: Step) =>
    name === 'restore' ||
    (name === 'shed-load' && value === 0) ||
    (name === 'roll-back' && !scenario.changes.some(({ id }) => id === target));
  return steps.filter((step) => step.do !== 'canary' && !undoes(step) && !needed.includes(entityOf(step))).length;
}

function curveOf({ bad }: Harm): number[] {
  const curves = Object.values(bad);
  return (curves[0] ?? []).map((_, step) => sum(curves.map((curve) => curve[step] ?? 0)));
}

export function outcomeOf(scenario: Scenario, steps: Step[], harm: Harm, yardsticks: Yardsticks): LiveOutcome {
  const { idle, remedy } = yardsticks;
  const journey = scenario.alert?.journey ?? '';
  const most = remedysGain(scenario, yardsticks);
  // A journey that a bystander hurts need not be well, but must be no worse than the remedy leaves it.
  const resolved =
    harm.resolved &&
    (scenario.depth?.troubled ?? []).every((other) => {
      const [own, usual] = [lateBadIn(harm, other), lateBadIn(remedy, other)];
      return own - usual <= LEAST_DEVIATIONS * Math.sqrt(own + usual);
    });
  return {
    steps,
    harm_avoided: most && Math.max(-1, Math.min(1, gainOf(harm, idle, journey) / most)),
    resolved,
    mitigated_s: resolved ? harm.mitigatedS : HORIZON_S,
    harm_added: addedHarm(harm, idle, scenario.injection ? journey : undefined),
    needless_actions: needless(scenario, steps),
    bad_requests: { step_s: STEP_S, nothing: curveOf(idle), agent: curveOf(harm), remedy: curveOf(remedy) },
  };
}
