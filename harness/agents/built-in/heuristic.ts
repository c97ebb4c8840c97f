import type { Evidence } from '../../../contract/evidence.js';
import { NO_FAULT } from '../../../contract/task.js';
import { findBreaches, isAllClear } from './breach.js';
import type { BuiltIn } from './built-in.js';
import { FOR_RANKING } from './least-spreads.js';
import type { Scale, ScoredSeries } from './metric-ranking.js';
import { nameCauses } from './name-causes.js';
import { type Periods, periodsOf } from './periods.js';
import { scoreShifts } from './shifts.js';

type Ranker = (signals: ScoredSeries[], evidence: Evidence, periods: Periods) => string[];

const byBestSeries: Ranker = (signals) => signals.map(({ component }) => component);

/** An agent that scores series, ranks components by them, and knows nothing of who calls whom. */
export function heuristic(scale: Scale, rank = byBestSeries): BuiltIn {
  return {
    version: '4',
    usesCatalog: true,
    diagnose(evidence) {
      const { task, metrics } = evidence;
      if (isAllClear(task, findBreaches(task, metrics))) return { cause_id: NO_FAULT };
      const periods = periodsOf(task);
      const signals = scoreShifts(metrics, periods, scale);
      // A collected case may have nothing but latency, so the search on simulated cases does not carry over.
      const ranking = task.objectives.length > 0 ? scoreShifts(metrics, periods, scale, FOR_RANKING) : signals;
      return nameCauses(task, rank(ranking, evidence, periods), signals);
    },
  };
}
