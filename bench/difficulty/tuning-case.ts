import type { Evidence } from '../../contract/evidence.js';
import { splitCause } from '../../contract/task.js';
import { byBestSeries, type Method } from '../../harness/agents/built-in/heuristic.js';
import type { LeastSpreads } from '../../harness/agents/built-in/least-spreads.js';
import { periodsOf } from '../../harness/agents/built-in/periods.js';
import { podShiftsOf, scoreShifts, shiftsOf } from '../../harness/agents/built-in/shifts.js';
import { smallestSpreads } from './anneal.js';

export interface TuningCase {
  solvedBy(table: LeastSpreads): boolean;
  /** From 0 to 1. Where one series decides, a near miss earns some, which makes a search carry over better. */
  creditOf(table: LeastSpreads): number;
}

/** One case as a heuristic sees it, ready to be ranked under many tables. */
export function tuningCase(evidence: Evidence, cause: string | null, method: Method, noise: LeastSpreads): TuningCase {
  const { allowed_causes, faults } = evidence.task;
  const allowed = new Set(allowed_causes.map((id) => splitCause(id, faults).component));
  const periods = periodsOf(evidence.task);
  const rank = method.rankerFor(evidence, periods);
  // Most series move by less than one spread under any table, and decide nothing.
  const smallest = smallestSpreads(noise);
  const shifts = (evidence.task.alert ? podShiftsOf : shiftsOf)(evidence.metrics, periods, method.scale).filter(
    (shift) => allowed.has(shift.component) && (scoreShifts([shift], smallest)[0]?.score ?? 0) > 1,
  );
  const solvedBy = (table: LeastSpreads) => rank(scoreShifts(shifts, table)).find((one) => allowed.has(one)) === cause;
  const marginOf = (table: LeastSpreads) => {
    const signals = scoreShifts(shifts, table);
    const own = signals.find(({ component }) => component === cause)?.score ?? 0;
    const other = signals.find(({ component }) => component !== cause)?.score ?? 0;
    return own > 0 ? own ** 3 / (own ** 3 + other ** 3) : 0;
  };
  return { solvedBy, creditOf: rank === byBestSeries ? marginOf : (table) => Number(solvedBy(table)) };
}
