import type { Usage } from '../../contract/answer.js';
import { quantile, sum } from '../../contract/averages.js';
import type { Benchmark } from '../../contract/benchmark.js';
import { bootstrapEstimate } from '../statistics/bootstrap.js';
import type { Estimate } from '../statistics/interval.js';
import { perCase, perCorrect } from './effort.js';
import type { MarkedAttempt, MarkedCase } from './marks.js';
import { perAttempt, sampleOf } from './measure.js';

export interface Cost {
  /** The attempts that report a cost. The others are left out, not taken as free. */
  attempts: number;
  total_usd: number | null;
  /** For one attempt at a case, weighted as the accuracy is. */
  per_case_usd: Estimate;
  /** The cost per case over the accuracy. */
  per_correct_usd: Estimate;
  input_tokens: number | null;
  output_tokens: number | null;
  tool_calls: number | null;
  /** Present where some of the cost is a guess, and says why. */
  guess?: string;
}

export interface Latency {
  mean_ms: Estimate;
  p50_ms: number | null;
  p95_ms: number | null;
  max_ms: number | null;
}

export const costOfAttempt = ({ result }: MarkedAttempt) => result.usage?.cost_usd;

export function costOf(cases: readonly MarkedCase[], benchmark: Benchmark): Cost {
  const reported = (field: keyof Usage) =>
    cases.flatMap(({ attempts }) => attempts.flatMap(({ result }) => result.usage?.[field] ?? []));
  const total = (field: keyof Usage) => (reported(field).length > 0 ? sum(reported(field)) : null);
  const guess = cases.flatMap(({ attempts }) => attempts.flatMap(({ result }) => result.cost_guess ?? []))[0];
  return {
    attempts: reported('cost_usd').length,
    total_usd: total('cost_usd'),
    per_case_usd: perCase(cases, 'cost', benchmark),
    per_correct_usd: perCorrect(cases, 'cost', benchmark),
    input_tokens: total('input_tokens'),
    output_tokens: total('output_tokens'),
    tool_calls: total('tool_calls'),
    ...(guess && total('cost_usd') !== null && { guess }),
  };
}

/** The latency that a `share` of the attempts stay within; null if none was timed. */
export function latencyAt(cases: readonly MarkedCase[], share: number): number | null {
  const times = cases.flatMap(({ attempts }) => attempts.flatMap(({ result }) => result.latency_ms ?? []));
  return times.length > 0 ? quantile(times, share) : null;
}

export function latencyOf(cases: readonly MarkedCase[], benchmark: Benchmark): Latency {
  const sample = sampleOf(
    cases,
    perAttempt(({ result }) => result.latency_ms),
    benchmark,
  );
  return {
    mean_ms: bootstrapEstimate(sample, benchmark.methodology),
    p50_ms: latencyAt(cases, 0.5),
    p95_ms: latencyAt(cases, 0.95),
    max_ms: latencyAt(cases, 1),
  };
}
