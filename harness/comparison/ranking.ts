import type { MarkedRun } from '../scoring/marks.js';
import { casesOfOrigin } from '../scoring/measure.js';
import type { Score } from '../scoring/score.js';
import { holm } from '../statistics/paired.js';
import { testHarm, testPair } from './pairing.js';

export interface Entrant {
  marked: MarkedRun;
  score: Score;
}

export interface Place {
  run_id: string;
  /** One more than the number of runs that are measurably better, so runs that cannot be told apart can share it. */
  rank: number;
  /** The runs that the paired tests, corrected for their number, cannot separate from this one. */
  tied_with: string[];
}

/** Live runs are ranked by the harm that they avoid, and others by accuracy. */
export const rankedBy = ({ accuracy, harm_avoided = accuracy }: Score) => harm_avoided.estimate;

/** The entrants' places, in their order. */
export function placesOf(entrants: readonly Entrant[]): Place[] {
  const casesOf = ({ marked, score }: Entrant) => casesOfOrigin(marked, score.origin).cases;
  const tests = entrants.flatMap((a, i) =>
    entrants.slice(i + 1).map((b) => ({
      a,
      b,
      ...(a.score.live ? testHarm : testPair)(casesOf(a), casesOf(b), a.marked.testbed.benchmark),
    })),
  );
  const adjusted = holm(tests.map(({ p_value }) => p_value ?? 1));
  const pairs = tests.map(({ a, b, difference }, i) => {
    const separated = (adjusted[i] ?? 1) < 1 - a.score.method.confidence;
    return { a, b, loser: separated ? ((difference.estimate ?? 0) > 0 ? a : b) : null };
  });
  return entrants.map((entrant) => ({
    run_id: entrant.score.run.id,
    rank: 1 + pairs.filter(({ loser }) => loser === entrant).length,
    tied_with: pairs
      .filter(({ a, b, loser }) => loser === null && (a === entrant || b === entrant))
      .map(({ a, b }) => (a === entrant ? b : a).score.run.id),
  }));
}

/** Whether no other run is at least as accurate and as cheap, and better in one. A run of unknown cost is not on it. */
export function onFrontier(score: Score, rivals: readonly Score[]): boolean {
  const point = (one: Score) => ({ accuracy: rankedBy(one) ?? 0, cost: one.cost.per_case_usd.estimate });
  const { accuracy, cost } = point(score);
  if (cost === null) return false;
  return !rivals
    .map(point)
    .some(
      (rival) =>
        rival.cost !== null &&
        rival.cost <= cost &&
        rival.accuracy >= accuracy &&
        (rival.cost < cost || rival.accuracy > accuracy),
    );
}
