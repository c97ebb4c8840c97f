import { mean } from '../../contract/averages.js';
import type { Benchmark } from '../../contract/benchmark.js';
import { InputError } from '../../contract/errors.js';
import type { Label } from '../../contract/label.js';
import { NO_FAULT } from '../../contract/task.js';
import { type Estimate, shareEstimate } from '../statistics/interval.js';
import { type Observation, type Sample, stratify } from '../statistics/sample.js';
import type { MarkedAttempt, MarkedCase, MarkedRun } from './marks.js';

export type Origin = Label['origin'];

/** A case's value, or null to leave the case out. */
export type Measure = (marked: MarkedCase) => number | null;

/** The mean over a case's attempts, leaving out those that have no value. */
export function perAttempt(measured: (attempt: MarkedAttempt) => number | boolean | null | undefined): Measure {
  return ({ attempts }) => {
    const values = attempts.flatMap((attempt) => measured(attempt) ?? []).map(Number);
    return values.length > 0 ? mean(values) : null;
  };
}

export const exactMatch: Measure = perAttempt(({ right }) => right);

export function hasFault({ label }: MarkedCase): boolean {
  return label.cause_id !== NO_FAULT;
}

function observe(cases: readonly MarkedCase[], measure: Measure): Observation[] {
  return cases.flatMap((marked) => {
    const value = measure(marked);
    const { category, family, weight } = marked.label;
    return value === null ? [] : [{ category, family, weight, value, attempts: Math.max(1, marked.attempts.length) }];
  });
}

export function sampleOf(cases: readonly MarkedCase[], measure: Measure, benchmark: Benchmark): Sample {
  return stratify(observe(cases, measure), benchmark.categories);
}

/** Any measure from 0 to 1, with the accuracy's own interval. */
export function shareOf(cases: readonly MarkedCase[], measure: Measure, benchmark: Benchmark): Estimate {
  return shareEstimate(sampleOf(cases, measure, benchmark), benchmark.methodology.confidence);
}

export const accuracyOf = (cases: readonly MarkedCase[], benchmark: Benchmark) => shareOf(cases, exactMatch, benchmark);

/** Simulated and collected cases are never averaged together. Without a choice, simulated ones come first. */
export function casesOfOrigin({ cases, run }: MarkedRun, wanted?: Origin): { origin: Origin; cases: MarkedCase[] } {
  const of = (origin: Origin) => cases.filter(({ label }) => label.origin === origin);
  const origin = wanted ?? (of('simulated').length > 0 ? 'simulated' : 'collected');
  if (wanted && of(wanted).length === 0) {
    throw new InputError(`${run.dir}: this run has no ${wanted} case to score. Leave out --origin.`);
  }
  return { origin, cases: of(origin) };
}
