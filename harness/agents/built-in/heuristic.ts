import type { Evidence } from '../../../contract/evidence.js';
import { NO_FAULT } from '../../../contract/task.js';
import { isAllClear } from './breach.js';
import type { BuiltIn } from './built-in.js';
import { type LeastSpreads, PLATFORM_NOISE, type PlatformSpreads } from './least-spreads.js';
import type { Scale, ScoredSeries } from './metric-ranking.js';
import { nameCauses } from './name-causes.js';
import { type Periods, periodsOf } from './periods.js';
import { podShiftsOf, scoreShifts, shiftsOf } from './shifts.js';

/** Gives components, likeliest first, from the scored series of one case. */
export type Ranker = (signals: ScoredSeries[]) => string[];

export const byBestSeries: Ranker = (signals) => signals.map(({ component }) => component);

export interface Method {
  scale: Scale;
  leastSpreads: LeastSpreads;
  platformSpreads: PlatformSpreads;
  rankerFor(evidence: Evidence, periods: Periods): Ranker;
}

/** An agent that scores series, ranks components by them, and knows nothing of who calls whom. */
export function heuristic(method: Method): BuiltIn & { method: Method } {
  return {
    version: '7',
    usesCatalog: true,
    method,
    diagnose(evidence) {
      const { task, metrics } = evidence;
      if (isAllClear(evidence)) return { cause_id: NO_FAULT };
      const periods = periodsOf(task);
      const shifts = (task.alert ? podShiftsOf : shiftsOf)(metrics, periods, method.scale);
      const signals = scoreShifts(shifts, task.alert && PLATFORM_NOISE);
      const searched = task.alert ? method.platformSpreads : method.leastSpreads;
      // A collected case may have nothing but latency, so the search on simulated cases does not carry over.
      const ranking = task.objectives.length > 0 ? scoreShifts(shifts, searched) : signals;
      return nameCauses(task, method.rankerFor(evidence, periods)(ranking), signals);
    },
  };
}
