import type { Catalog } from '../../contract/generation.js';
import { windowSchema } from '../../contract/spec.js';
import { componentOf } from '../../contract/system.js';
import { type Candidate, touchedFlows } from '../../faults/eligibility.js';
import { loadMechanism } from '../../faults/load-mechanisms.js';
import { userRequests } from '../../simulator/recording.js';
import { Dice } from '../dice.js';
import { drawScenario } from '../scenarios/draw-scenario.js';
import { perform } from '../scenarios/perform.js';
import { drawFrame } from '../scenarios/timeline.js';
import type { HealthyRun } from '../systems/healthy-run.js';
import { standingMechanisms } from '../try-scenario.js';
import { usersOnlyRuntime } from '../verification/excerpts.js';
import { attainments } from '../verification/objectives.js';

/** The shorter window settles most targets. The longer gives as much time as a standard case can. */
const WINDOWS = [60, 600].map((evidence_s) => windowSchema.parse({ evidence_s }));
const ONSET_US = 20_000_000;

/**
 * Whether users can feel a fault in a cache or a queue, or behind a queue. The call plans cannot say, since it depends
 * on the queue's depth and on what a miss costs, so the fault is tried at its harshest. Any other is taken to be felt.
 */
export async function canBeFelt(run: HealthyRun, { fault, component }: Candidate, catalog: Catalog): Promise<boolean> {
  const { system } = run;
  const direct = touchedFlows(system, fault, component).some(
    ({ queue, requiredVisits }) => !queue && requiredVisits > 0,
  );
  if (fault.targets.victim) return true;
  if (direct && !['queue', 'cache'].includes(componentOf(system, component).kind)) return true;
  const params = Object.fromEntries(Object.entries(fault.params).map(([name, [, harshest]]) => [name, harshest]));
  const mechanism = await loadMechanism(catalog, fault.mechanism);
  for (const window of WINDOWS) {
    const key = `impact/${fault.id}/${component}`;
    const frame = drawFrame(window, new Dice(key, 'frame'));
    const subject = { fault, component };
    const drawn = drawScenario({
      key,
      run,
      candidates: [subject],
      window,
      frame,
      difficulty: 'easy',
      workload: 'steady',
      subject,
    });
    const { reportedUs } = drawn.timeline;
    const standing = await standingMechanisms(drawn, catalog);
    const injection = drawn.injection && { ...drawn.injection, params, onsetUs: ONSET_US, change: undefined };
    const { recording } = await perform({ ...drawn, injection }, mechanism, usersOnlyRuntime(reportedUs), { standing });
    const felt = attainments(userRequests(recording), drawn.objectives, ONSET_US, reportedUs);
    if (felt.some(({ breached }) => breached)) return true;
  }
  return false;
}
