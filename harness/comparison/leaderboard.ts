import { basename } from 'node:path';
import type { Protocol } from '../../contract/benchmark.js';
import { InputError } from '../../contract/errors.js';
import { groupBy } from '../../contract/group-by.js';
import { isOpen } from '../../contract/label.js';
import type { RunRecord } from '../../contract/run.js';
import type { Submission } from '../../contract/submissions.js';
import type { Floors } from '../scoring/breakdowns.js';
import type { Origin } from '../scoring/measure.js';
import type { Score } from '../scoring/score.js';
import { refuseMixedRuns } from './comparability.js';
import { type Entrant, onFrontier, type Place, placesOf, rankedBy } from './ranking.js';

export interface LeaderboardRow {
  run_id: string;
  /** The agent's name, with the run's folder where two runs share one. */
  name: string;
  /** Null for an incomplete or partial run; `score.unranked` says why. */
  rank: number | null;
  tied_with: string[];
  on_frontier: boolean;
  /** The runs of an agent of this name that have been scored on this testbed's test cases. */
  test_runs: number;
  score: Score;
}

/** The runs that share a scaffold, and so compare models; or share a model, and so compare scaffolds. */
export interface Track {
  fixed: 'scaffold' | 'model';
  value: string;
  places: Place[];
}

export interface Leaderboard {
  format_version: 1;
  testbed: Score['testbed'];
  partition: RunRecord['partition'];
  protocol: Protocol;
  origin: Origin;
  floors: Floors;
  /** The best first, and unranked runs last. */
  rows: LeaderboardRow[];
  /** Every track of two or more ranked runs. */
  tracks: Track[];
}

export function buildLeaderboard(entrants: readonly Entrant[], submissions: readonly Submission[] = []): Leaderboard {
  refuseMixedRuns(entrants.map(({ marked }) => marked.run));
  const ordered = entrants.toSorted(
    ({ score: a }, { score: b }) =>
      Number(a.unranked !== null) - Number(b.unranked !== null) ||
      (rankedBy(b) ?? -2) - (rankedBy(a) ?? -2) ||
      (a.agent.name < b.agent.name ? -1 : 1),
  );
  const [best] = ordered;
  if (!best) throw new InputError('A leaderboard needs at least one run.');
  const ranked = ordered.filter(({ score }) => score.unranked === null);
  const places = placesOf(ranked);
  const onTest = [
    ...submissions,
    ...ordered.map(({ score }) => ({ run_id: score.run.id, agent: score.agent.name, partition: score.partition })),
  ].filter(({ partition }) => !isOpen(partition));
  const rows = ordered.map(({ score }, i): LeaderboardRow => {
    const { name } = score.agent;
    const namesakes = ordered.filter((other) => other.score.agent.name === name).length;
    return {
      run_id: score.run.id,
      name: namesakes > 1 ? `${name} (${basename(score.run.path)})` : name,
      rank: places[i]?.rank ?? null,
      tied_with: places[i]?.tied_with ?? [],
      on_frontier:
        score.unranked === null &&
        onFrontier(
          score,
          ranked.map((rival) => rival.score),
        ),
      test_runs: new Set(onTest.filter(({ agent }) => agent === name).map(({ run_id }) => run_id)).size,
      score,
    };
  });
  const tracks = (['scaffold', 'model'] as const).flatMap((fixed) =>
    [...groupBy(ranked, ({ score }) => score.agent[fixed])].flatMap(([value, members]) =>
      value !== null && members.length > 1 ? [{ fixed, value, places: placesOf(members) }] : [],
    ),
  );
  const { testbed, partition, origin, floors } = best.score;
  return {
    format_version: 1,
    testbed,
    partition,
    protocol: best.marked.run.record.protocol,
    origin,
    floors,
    rows,
    tracks,
  };
}
