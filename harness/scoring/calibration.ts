import { mean } from '../../contract/averages.js';
import type { Benchmark } from '../../contract/benchmark.js';
import { groupBy } from '../../contract/group-by.js';
import type { Estimate } from '../statistics/interval.js';
import type { MarkedAttempt, MarkedCase } from './marks.js';
import { perAttempt, shareOf } from './measure.js';

const BINS = 10;

export interface Calibration {
  /** The answers that state a confidence. Only they count here. */
  attempts: number;
  /** The mean squared gap between confidence and outcome: 0 is perfect, and always saying 0.5 gives 0.25. */
  brier: Estimate;
  /** The reliability curve: each tenth of the scale that holds an answer. */
  reliability: { from: number; to: number; attempts: number; confidence: number; accuracy: number }[];
}

const confidenceOf = ({ result }: MarkedAttempt) => (result.status === 'answered' ? result.confidence : undefined);

export function calibrationOf(cases: readonly MarkedCase[], benchmark: Benchmark): Calibration | null {
  const stated = cases
    .flatMap(({ attempts }) => attempts)
    .flatMap((attempt) => {
      const confidence = confidenceOf(attempt);
      return confidence === undefined ? [] : [{ confidence, outcome: Number(attempt.right) }];
    });
  if (stated.length === 0) return null;
  const squaredError = perAttempt((attempt) => {
    const confidence = confidenceOf(attempt);
    return confidence === undefined ? null : (confidence - Number(attempt.right)) ** 2;
  });
  const bins = groupBy(stated, ({ confidence }) => Math.min(BINS - 1, Math.floor(confidence * BINS)));
  return {
    attempts: stated.length,
    brier: shareOf(cases, squaredError, benchmark),
    reliability: [...bins]
      .sort(([a], [b]) => a - b)
      .map(([bin, answers]) => ({
        from: bin / BINS,
        to: (bin + 1) / BINS,
        attempts: answers.length,
        confidence: mean(answers.map(({ confidence }) => confidence)),
        accuracy: mean(answers.map(({ outcome }) => outcome)),
      })),
  };
}
