import type { Usage } from '../../contract/answer.js';
import type { Benchmark } from '../../contract/benchmark.js';
import { bootstrapEstimate, percentileEstimate, resampledMeans } from '../statistics/bootstrap.js';
import { type Estimate, NO_ESTIMATE } from '../statistics/interval.js';
import { type Sample, sampleMean } from '../statistics/sample.js';
import type { MarkedCase } from './marks.js';
import { perAttempt, sampleOf } from './measure.js';

/** What an attempt says that it used; undefined where it does not say. */
export const SPENT = {
  calls: ({ tool_calls }) => tool_calls,
  tokens: ({ input_tokens, output_tokens }) =>
    (input_tokens ?? output_tokens) === undefined ? undefined : (input_tokens ?? 0) + (output_tokens ?? 0),
  cost: ({ cost_usd }) => cost_usd,
} satisfies Record<string, (usage: Usage) => number | undefined>;
export type Resource = keyof typeof SPENT;

/** Attempts that do not report a resource are left out of its figures, not taken as free. */
export interface Effort {
  calls_per_case: Estimate;
  /** All that was used, on wrong answers too, over the right answers. */
  calls_per_correct: Estimate;
  tokens_per_case: Estimate;
  tokens_per_correct: Estimate;
}

const spentIn = (cases: readonly MarkedCase[], resource: Resource, benchmark: Benchmark): Sample =>
  sampleOf(
    cases,
    perAttempt(({ result }) => SPENT[resource](result.usage ?? {})),
    benchmark,
  );

export const perCase = (cases: readonly MarkedCase[], resource: Resource, benchmark: Benchmark) =>
  bootstrapEstimate(spentIn(cases, resource, benchmark), benchmark.methodology);

/** What a right answer took, in the sample and in each resample. Null if none was right. */
export function ratiosOf(cases: readonly MarkedCase[], resource: Resource, benchmark: Benchmark) {
  const spent = spentIn(cases, resource, benchmark);
  const reported = perAttempt(({ result, right }) =>
    SPENT[resource](result.usage ?? {}) === undefined ? null : right,
  );
  const earned = sampleOf(cases, reported, benchmark);
  if (!(sampleMean(earned) > 0)) return null;
  const accuracies = resampledMeans(earned, benchmark.methodology);
  const resamples = resampledMeans(spent, benchmark.methodology).map((used, i) => used && used / (accuracies[i] ?? 0));
  return { sample: spent, estimate: sampleMean(spent) / sampleMean(earned), resamples };
}

export function perCorrect(cases: readonly MarkedCase[], resource: Resource, benchmark: Benchmark): Estimate {
  const ratios = ratiosOf(cases, resource, benchmark);
  if (!ratios) return NO_ESTIMATE;
  return percentileEstimate(ratios.sample, ratios.estimate, ratios.resamples, benchmark.methodology.confidence);
}

export function effortOf(cases: readonly MarkedCase[], benchmark: Benchmark): Effort {
  return {
    calls_per_case: perCase(cases, 'calls', benchmark),
    calls_per_correct: perCorrect(cases, 'calls', benchmark),
    tokens_per_case: perCase(cases, 'tokens', benchmark),
    tokens_per_correct: perCorrect(cases, 'tokens', benchmark),
  };
}
