import { settingIn } from './live/settable.js';
import type { Change } from './telemetry.js';

export const SCHEDULE_KEY = 'schedule.enable_at';
const GRACE = 'previous_values.expire_after_s';

/** The entry of a diff which says that its values take hold later. */
export const delayEntry = (by: 'schedule' | 'expiry', start: string, delayS: number) =>
  by === 'schedule' ? `${SCHEDULE_KEY}: now -> ${start}` : `${GRACE}: 0 -> ${delayS}`;

/** How long after it was made a change takes hold. */
export function delayMs({ time, diff = [] }: Pick<Change, 'time' | 'diff'>): number {
  const settings = diff.map(settingIn);
  const [start = time, graceS = 0] = [SCHEDULE_KEY, GRACE].map((key) => settings.find((each) => each?.key === key)?.to);
  return Date.parse(start) - Date.parse(time) + 1000 * Number(graceS);
}
