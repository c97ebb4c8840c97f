import { meanOrNull, observedQuantile } from '../../contract/averages.js';
import { ALL_METRIC_NAMES } from '../../contract/platform-metrics.js';
import type { CallMeasure, MetricCondition } from '../../contract/signature.js';
import type { Sample } from '../../simulator/recording.js';
import type { SpanTable } from '../../simulator/span-table.js';
import type { Period } from './period.js';
import { RowIndex } from './row-index.js';

/** With fewer calls than this, a measure of them is unknown. */
const LEAST_CALLS = 6;

export function valuesOf(samples: readonly Sample[], metric: string): number[] {
  const column = (ALL_METRIC_NAMES as string[]).indexOf(metric);
  const values: number[] = [];
  for (const sample of samples) {
    const value = column < 0 ? sample.added?.[metric] : sample.values[column];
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

/** The calls on one link, as rows of a table. `code` is the status that a condition asks about, if any. */
interface Calls {
  spans: SpanTable;
  rows: readonly number[];
  code: string | undefined;
}

const codeOf = ({ spans }: Calls, row: number) => spans.shape(row).code;

/** A call's part in a measure: its value, or NaN if it has none. `answer` is the row of its server span, or -1. */
type PerCall = (calls: Calls, call: number, answer: number) => number;

const networkMs: PerCall = ({ spans }, call, answer) =>
  answer < 0 ? Number.NaN : (spans.durationUs(call) - spans.durationUs(answer)) / 1000;

/** A measure is a quantile of its calls' values or, with none given, their mean. */
const MEASURES: Record<Exclude<CallMeasure, 'per_request'>, { of: PerCall; quantile?: number; needsAnswers?: true }> = {
  duration_p90_ms: { of: ({ spans }, call) => spans.durationUs(call) / 1000, quantile: 0.9 },
  error_share: {
    of: (calls, call) => Number(calls.code ? codeOf(calls, call) === calls.code : codeOf(calls, call) !== null),
  },
  retry_share: { of: ({ spans }, call) => Number(spans.shape(call).attempt > 1) },
  unanswered_share: {
    of: (calls, call, answer) => Number(answer < 0 && codeOf(calls, call) === 'DEADLINE_EXCEEDED'),
    needsAnswers: true,
  },
  misread_share: {
    of: (calls, call, answer) =>
      Number(codeOf(calls, call) === 'INTERNAL' && answer >= 0 && codeOf(calls, answer) === null),
    needsAnswers: true,
  },
  network_p25_ms: { of: networkMs, quantile: 0.25, needsAnswers: true },
  network_p90_ms: { of: networkMs, quantile: 0.9, needsAnswers: true },
  clock_offset_ms: {
    of: ({ spans }, call, answer) => (answer < 0 ? Number.NaN : (spans.startUs(answer) - spans.startUs(call)) / 1000),
    quantile: 0.25,
    needsAnswers: true,
  },
};

function perRequest({ spans, rows }: Calls): number {
  const parents = new RowIndex(rows.length);
  let [firstAttempts, requests] = [0, 0];
  for (const row of rows) {
    if (spans.shape(row).attempt === 1) firstAttempts++;
    if (parents.set(spans.parent(row), row)) requests++;
  }
  return firstAttempts / requests;
}

/** A measure of the traced calls on one link; null if it is not known. */
export function measureCalls(
  period: Period,
  from: string,
  to: string,
  measure: CallMeasure,
  code?: string,
): number | null {
  const rows = period.calls.get(from)?.get(to) ?? [];
  if (rows.length < LEAST_CALLS) return null;
  const calls = { spans: period.spans, rows, code };
  if (measure === 'per_request') return perRequest(calls);
  const { of, quantile, needsAnswers } = MEASURES[measure];
  // Setting a call beside its answer says nothing if the callee records no spans at all.
  if (needsAnswers && !period.served.has(to)) return null;
  const answers = needsAnswers ? period.answersOn(from, to) : null;
  const values = new Float64Array(quantile === undefined ? 0 : rows.length);
  let [known, total] = [0, 0];
  for (let i = 0; i < rows.length; i++) {
    const value = of(calls, rows[i] as number, answers?.[i] ?? -1);
    if (Number.isNaN(value)) continue;
    if (quantile === undefined) total += value;
    else values[known] = value;
    known++;
  }
  if (known < LEAST_CALLS) return null;
  return quantile === undefined ? total / known : observedQuantile(values.subarray(0, known), quantile);
}
