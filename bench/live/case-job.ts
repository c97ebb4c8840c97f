import { keptYardsticks, playOf } from '../../api/live/open-incident.js';
import type { LiveAction } from '../../contract/live/actions.js';
import type { LiveOutcome } from '../../contract/live/outcome.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { LiveRun } from '../../generator/live/live-run.js';
import { outcomeOf } from '../../generator/live/outcome.js';
import { remedyActions } from '../../generator/live/remedy-actions.js';
import type { Scenario } from '../../generator/scenarios/scenario.js';
import { FLOOR_STRATEGIES, OTHER_STRATEGIES, type Strategy, take } from './strategies.js';

export const OBVIOUS = 'Only remove the cause';
/** These mend what a cause has left behind. */
const FOR_DAMAGE = ['warm-cache', 'shed-load', 'skip-backlog'];

/** Rolls the cause's change back, or else takes its remedy's first action. A cause that has passed has none. */
function removingCause(scenario: Scenario): LiveAction[] {
  const change = scenario.injection?.change;
  if (change) return [{ do: 'roll-back', target: change }];
  return remedyActions(scenario)
    .slice(0, 1)
    .filter((action) => !FOR_DAMAGE.includes(action.do));
}

/** What each of some strategies comes to in one case. Null if the case is not live. */
export default async function tryStrategies({ caseId, names }: { caseId: string; names: string[] }, folder: string) {
  const testbed = new PublicTestbed(folder);
  const play = await playOf(testbed, caseId);
  const { scenario } = play;
  const yardsticks = keptYardsticks(play);
  const oracle = outcomeOf(scenario, [], yardsticks.remedy, yardsticks);
  if (oracle.harm_avoided === null) return null;
  const obvious = removingCause(scenario);
  const strategies: Record<string, Strategy> = {
    ...FLOOR_STRATEGIES,
    ...OTHER_STRATEGIES,
    [OBVIOUS]: (run) => take(run, obvious),
  };
  const outcomes = new Map<string, LiveOutcome>();
  for (const name of names) {
    if (name === OBVIOUS && JSON.stringify(obvious) === JSON.stringify(remedyActions(scenario)))
      outcomes.set(name, oracle);
    else {
      const run = new LiveRun(play, false);
      strategies[name]?.(run, testbed.evidence(caseId), scenario);
      outcomes.set(name, outcomeOf(scenario, [], run.finish(), yardsticks));
    }
  }
  return outcomes;
}
