import { METRIC_NAMES } from '../../contract/metrics.js';
import type { CallMeasure, MetricCondition } from '../../contract/signature.js';
import type { Sample } from '../../simulator/recording.js';
import type { Period, SeenSpan } from './period.js';

/** With fewer calls than this, a measure of them is unknown. */
const LEAST_CALLS = 6;

export function quantile(values: ArrayLike<number>, share: number): number | null {
  return new Float64Array(values).sort()[Math.floor(share * values.length)] ?? null;
}

export function valuesOf(samples: readonly Sample[], metric: string): number[] {
  const column = (METRIC_NAMES as string[]).indexOf(metric);
  const values: number[] = [];
  for (const sample of samples) {
    const value = sample.values[column];
    if (typeof value === 'number') values.push(value);
  }
  return values;
}

export function mean(values: readonly number[]): number | null {
  return values.length > 0 ? values.reduce((sum, value) => sum + value, 0) / values.length : null;
}

/** One instance's value for a condition; null if it is not known. */
export function measureMetric(samples: readonly Sample[], { metric, per, stat }: MetricCondition): number | null {
  const values = valuesOf(samples, metric);
  if (stat === 'coverage') return samples.length > 0 ? values.length / samples.length : null;
  const value = stat === 'max' && values.length > 0 ? Math.max(...values) : mean(values);
  if (!per || value === null) return value;
  const divisor = mean(valuesOf(samples, per));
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
  const shareWhere = (holds: (call: SeenSpan, place: number) => boolean) => calls.filter(holds).length / calls.length;
  if (measure === 'duration_p90_ms')
    return quantile(
      calls.map(({ durationUs }) => durationUs / 1000),
      0.9,
    );
  if (measure === 'error_share') return shareWhere((call) => (code ? call.code === code : call.code !== null));
  if (measure === 'retry_share') return shareWhere(({ attempt }) => attempt > 1);
  if (measure === 'per_request') {
    return calls.filter(({ attempt }) => attempt === 1).length / new Set(calls.map(({ parent }) => parent)).size;
  }

  // The rest set a call beside its answer, which says nothing if the callee records no spans at all.
  if (!period.served.has(to)) return null;
  const answers = period.answersOn(from, to);
  if (measure === 'unanswered_share')
    return shareWhere((call, place) => call.code === 'DEADLINE_EXCEEDED' && !answers[place]);
  if (measure === 'misread_share')
    return shareWhere((call, place) => call.code === 'INTERNAL' && answers[place]?.code === null);
  const differences: number[] = [];
  calls.forEach((call, place) => {
    const answer = answers[place];
    if (answer)
      differences.push(
        (measure === 'clock_offset_ms' ? answer.startUs - call.startUs : call.durationUs - answer.durationUs) / 1000,
      );
  });
  return differences.length < LEAST_CALLS ? null : quantile(differences, measure === 'network_p90_ms' ? 0.9 : 0.25);
}
