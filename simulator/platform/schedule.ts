import { mix, Purpose, uniform } from '../draws.js';
import { usualRunsPerS } from '../subsystems/background.js';
import type { losses } from '../subsystems/losses.js';
import type { Emit } from './driver.js';
import type { ReplicaSet } from './replica-set.js';

/** Whether its schedule has a job run in this second. Its runs vary in length, and `key` sets when the first begins. */
function isDue({ policy: { schedule } }: ReplicaSet, key: number, second: number): boolean {
  if (!schedule) return true;
  const sinceS = second + Math.floor(schedule.every_s * uniform(key, Purpose.Housekeeping));
  const run = Math.floor(sinceS / schedule.every_s);
  return sinceS % schedule.every_s < schedule.for_s * (0.6 + 0.8 * uniform(mix(key, run), Purpose.WaitTime));
}

/** Starts and ends a job's runs. As in Kubernetes, suspending it does not end the one under way. */
export function keepSchedule(set: ReplicaSet, key: number, second: number, emit: Emit<typeof losses>): void {
  const { settings, spec, policy } = set;
  const due = isDue(set, key, second);
  const held = settings.jobEnded || (settings.jobSuspended && set.wanted === 0);
  set.wanted = (due || settings.jobRunsOn) && !held ? spec.replicas : 0;
  if (due && held) emit(set, 'work.lost', { count: spec.replicas * usualRunsPerS(spec, policy) });
}
