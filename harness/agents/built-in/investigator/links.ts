import { mean } from '../../../../contract/averages.js';
import { groupBy } from '../../../../contract/group-by.js';
import { type Call, linkTimeMs } from './call-tree.js';
import type { Norm } from './norms.js';

const LATE_MS = 15;

/**
 * For each callee, the chance that a call which lost time on the link is followed by another. It is near 1
 * where every packet is late, even if only at times or on one link, and low where only some are lost.
 */
export function latenessPersistence(calls: readonly Call[], normOf: (call: Call) => Norm): Record<string, number> {
  const isLate = (call: Call) => linkTimeMs(call) > normOf(call).linkMs + LATE_MS;
  const answered = calls.filter(({ served }) => served).sort((a, b) => a.startMs - b.startMs);
  const links = groupBy(answered, ({ caller, callee, served }) => `${caller}\n${callee}\n${served?.instance}`);
  const followers = [...links.values()].flatMap((link) => link.filter((_, i) => i > 0 && isLate(link[i - 1] as Call)));
  return Object.fromEntries(
    [...groupBy(followers, ({ callee }) => callee)].map(([callee, next]) => [
      callee,
      mean(next.map((call) => Number(isLate(call)))),
    ]),
  );
}
