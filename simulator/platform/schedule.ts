import { mix, Purpose, uniform } from '../draws.js';
import type { ReplicaSet } from './replica-set.js';

/** Whether a job runs in this second. Its runs vary in length, and `key` sets when the first begins. */
export function isDue({ policy: { schedule }, settings }: ReplicaSet, key: number, second: number): boolean {
  if (!schedule || settings.jobRunsOn) return true;
  const sinceS = second + Math.floor(schedule.every_s * uniform(key, Purpose.Housekeeping));
  const run = Math.floor(sinceS / schedule.every_s);
  return sinceS % schedule.every_s < schedule.for_s * (0.6 + 0.8 * uniform(mix(key, run), Purpose.WaitTime));
}
