import type { Benchmark } from '../../contract/benchmark.js';
import { NO_FAULT } from '../../contract/task.js';
import type { Estimate } from '../statistics/interval.js';
import type { MarkedAttempt, MarkedCase } from './marks.js';
import { hasFault, perAttempt, shareOf } from './measure.js';

export interface DiagnosisMetrics {
  /** Exact match on the cases that have a fault. */
  fault_accuracy: Estimate;
  /** On fault cases: the answer blames the right component. */
  component_accuracy: Estimate;
  /** On all cases: a right cause is among the first three. */
  top_3: Estimate;
  /** The mean of top-1 to top-5. */
  avg_5: Estimate;
  /** The same two for components, on fault cases, as other benchmarks report them. */
  component_top_3: Estimate;
  component_avg_5: Estimate;
  /** On no-fault cases: the answer names a fault. */
  false_alarm_rate: Estimate;
  /** On fault cases: the agent said "none", or failed to answer. */
  missed_incident_rate: Estimate;
}

const within = (rank: number | null, k: number) => rank !== null && rank <= k;
const averageOfTop5 = (rank: number | null) => (rank === null ? 0 : Math.max(0, 6 - rank) / 5);
const raisesAlarm = ({ result }: MarkedAttempt) => result.status === 'answered' && result.cause_id !== NO_FAULT;

export function diagnosisMetrics(cases: readonly MarkedCase[], benchmark: Benchmark): DiagnosisMetrics {
  const faulty = cases.filter(hasFault);
  const healthy = cases.filter((marked) => !hasFault(marked));
  const share = (among: readonly MarkedCase[], measured: (attempt: MarkedAttempt) => number | boolean) =>
    shareOf(among, perAttempt(measured), benchmark);
  return {
    fault_accuracy: share(faulty, ({ right }) => right),
    component_accuracy: share(faulty, ({ componentRank }) => componentRank === 1),
    top_3: share(cases, ({ rank }) => within(rank, 3)),
    avg_5: share(cases, ({ rank }) => averageOfTop5(rank)),
    component_top_3: share(faulty, ({ componentRank }) => within(componentRank, 3)),
    component_avg_5: share(faulty, ({ componentRank }) => averageOfTop5(componentRank)),
    false_alarm_rate: share(healthy, (attempt) => raisesAlarm(attempt) && !attempt.right),
    missed_incident_rate: share(faulty, (attempt) => !raisesAlarm(attempt) && !attempt.right),
  };
}
