import type { Catalog } from '../../contract/generation.js';
import { windowSchema } from '../../contract/spec.js';
import { componentOf } from '../../contract/system.js';
import { type Candidate, needsPlatform, touchedFlows } from '../../faults/eligibility.js';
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

/** The shorter window settles most targets. The longer gives as much time as a case can. */
const windowsOf = (...seconds: number[]) => seconds.map((evidence_s) => windowSchema.parse({ evidence_s }));
const WINDOWS = windowsOf(60, 600);
/** A fault of the platform may have to wait for a rollout, or for a table or a disk to fill. */
const PLATFORM_WINDOWS = windowsOf(90, 600, 600);
const ONSET_US = 20_000_000;

/**
 * Whether users can feel a fault of the platform, or one in a cache or a queue, or behind a queue. The call plans cannot
 * say, since it depends on what is shared, on the queue's depth and on what a miss costs, so the fault is tried at its
 * harshest. Any other is taken to be felt.
 */
export async function canBeFelt(run: HealthyRun, subject: Candidate, catalog: Catalog): Promise<boolean> {
  const { system } = run;
  const { fault, component } = subject;
  const ofPlatform = needsPlatform(fault);
  const direct = touchedFlows(system, fault, component).some(
    ({ queue, requiredVisits }) => !queue && requiredVisits > 0,
  );
  if (!ofPlatform && direct && !['queue', 'cache'].includes(componentOf(system, component).kind)) return true;
  const params = Object.fromEntries(Object.entries(fault.params).map(([name, [, harshest]]) => [name, harshest]));
  const mechanism = await loadMechanism(catalog, fault.mechanism);
  for (const [round, window] of (ofPlatform ? PLATFORM_WINDOWS : WINDOWS).entries()) {
    // A target on a platform can have several victims, and each round draws one.
    const key = `impact/${fault.id}/${component}${ofPlatform ? `/${round}` : ''}`;
    const frame = drawFrame(window, new Dice(key, 'frame'));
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
    if (!drawn.injection) continue;
    const { reportedUs } = drawn.timeline;
    const injection = { ...drawn.injection, params, ...(!ofPlatform && { onsetUs: ONSET_US, change: undefined }) };
    const harshest = { ...drawn, injection, ...(drawn.standing && { standing: [injection] }) };
    const standing = await standingMechanisms(harshest, catalog);
    const { recording } = await perform(harshest, mechanism, usersOnlyRuntime(reportedUs), { standing });
    const felt = attainments(userRequests(recording), drawn.objectives, injection.onsetUs, reportedUs);
    if (felt.some(({ breached }) => breached)) return true;
  }
  return false;
}
