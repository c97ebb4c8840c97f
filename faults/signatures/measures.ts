import { meanOrNull, observedQuantile } from '../../contract/averages.js';
import { METRIC_NAMES } from '../../contract/metrics.js';
import type { CallMeasure, MetricCondition } from '../../contract/signature.js';
import type { Sample } from '../../simulator/recording.js';
import type { Period } from './period.js';

/** With fewer calls than this, a measure of them is unknown. */
const LEAST_CALLS = 6;

export function valuesOf(samples: readonly Sample[], metric: string): number[] {
  const column = (METRIC_NAMES as string[]).indexOf(metric);
  const values: number[] = [];
  for (const sample of samples) {
    const value = sample.values[column];
    if (typeof value === 'number') values.push(value);
  }
  return values;
}

/** One instance's value for a condition; null if it is not known. */
export function measureMetric(samples: readonly Sample[], { metric, per, stat }: MetricCondition): number | null {
  const values = valuesOf(samples, metric);
  if (stat === 'coverage') return samples.length > 0 ? values.length / samples.length : null;
  const value = stat === 'max' && values.length > 0 ? Math.max(...values) : meanOrNull(values);
  if (!per || value === null) return value;
  const divisor = meanOrNull(valuesOf(samples, per));
  return divisor ? value / divisor : null;
}

/** A measure of the traced calls on one link; null if it is not known. */
export function measureCalls(
  period: Period,
  from: string,
  to: string,
  measure: CallMeasure,
  code?: string,
): number | null {
  const calls = period.calls.get(from)?.get(to) ?? [];
  if (calls.length < LEAST_CALLS) return null;
  const { spans } = period;
  const codeOf = (row: number) => spans.shape(row).code;
  const shareWhere = (holds: (call: number, place: number) => boolean) => calls.filter(holds).length / calls.length;
  if (measure === 'duration_p90_ms')
    return observedQuantile(
      calls.map((call) => spans.durationUs(call) / 1000),
      0.9,
    );
  if (measure === 'error_share') return shareWhere((call) => (code ? codeOf(call) === code : codeOf(call) !== null));
  if (measure === 'retry_share') return shareWhere((call) => spans.shape(call).attempt > 1);
  if (measure === 'per_request') {
    const firstAttempts = calls.filter((call) => spans.shape(call).attempt === 1);
    return firstAttempts.length / new Set(calls.map((call) => spans.parent(call))).size;
  }

  // The rest set a call beside its answer, which says nothing if the callee records no spans at all.
  if (!period.served.has(to)) return null;
  const answers = period.answersOn(from, to);
  if (measure === 'unanswered_share')
    return shareWhere((call, place) => codeOf(call) === 'DEADLINE_EXCEEDED' && answers[place] === undefined);
  if (measure === 'misread_share')
    return shareWhere((call, place) => {
      const answer = answers[place];
      return codeOf(call) === 'INTERNAL' && answer !== undefined && codeOf(answer) === null;
    });
  const differenceUs = (call: number, answer: number) =>
    measure === 'clock_offset_ms'
      ? spans.startUs(answer) - spans.startUs(call)
      : spans.durationUs(call) - spans.durationUs(answer);
  const differences: number[] = [];
  calls.forEach((call, place) => {
    const answer = answers[place];
    if (answer !== undefined) differences.push(differenceUs(call, answer) / 1000);
  });
  return differences.length < LEAST_CALLS
    ? null
    : observedQuantile(differences, measure === 'network_p90_ms' ? 0.9 : 0.25);
}
