import { isOpen } from '../contract/label.js';
import { mismatches } from '../harness/comparison/comparability.js';
import type { Leaderboard, LeaderboardRow } from '../harness/comparison/leaderboard.js';
import { harmAvoided } from '../harness/scoring/harm.js';
import type { MarkedRun } from '../harness/scoring/marks.js';
import type { Origin } from '../harness/scoring/measure.js';
import type { Score } from '../harness/scoring/score.js';
import { type Breakdowns, breakdownsOf } from './breakdowns.js';
import type { Disclosure } from './disclosure.js';
import { boardTitles } from './names.js';
import { type PublishedFailures, publishedFailures } from './published-failures.js';
import { type PublishedScore, publishedScore } from './published-score.js';

export interface BoardRow extends Pick<LeaderboardRow, 'rank' | 'on_frontier' | 'test_runs'>, Breakdowns {
  run: number;
  tiedWith: number[];
  score: PublishedScore;
  /** Whether the list of cases has the marks behind its figures. */
  listed: boolean;
  failures: PublishedFailures | undefined;
}

/** The runs of one partition and protocol, on the cases of one origin. */
export interface Board extends Pick<Leaderboard, 'partition' | 'protocol' | 'origin' | 'floors'> {
  title: string;
  method: Score['method'] | undefined;
  categories: string[];
  unresolved: number;
  rows: BoardRow[];
  tracks: { title: string; places: { run: number; rank: number; tiedWith: number[] }[] }[];
}

export type Ranker = (runs: readonly MarkedRun[], origin: Origin) => Leaderboard;

/** The origins on which a run's score may be published. */
export function publishableOrigins({ cases }: MarkedRun, disclosure: Disclosure): Origin[] {
  return (['simulated', 'collected'] as const).filter((origin) => {
    const own = cases.filter(({ label }) => label.origin === origin);
    const tried = own.filter(({ attempts }) => attempts.length > 0);
    // A live run is ranked on its live cases alone.
    const scored = [tried, tried.filter((marked) => harmAvoided(marked) !== null)];
    return (
      tried.length > 0 &&
      scored.every((some) => disclosure.allowsFigure(disclosure.secretCount(some.map(({ label }) => label))))
    );
  });
}

/** The runs of an agent on secret cases, on any board. */
function runsOnTest(name: string, runs: (MarkedRun | undefined)[]): number {
  return runs.filter((one) => one?.run.record.agent.name === name && !isOpen(one.run.record.partition)).length;
}

function boardOf(title: string, board: Leaderboard, runs: (MarkedRun | undefined)[], disclosure: Disclosure): Board {
  const placeOf = (runId: string) => runs.findIndex((marked) => marked?.run.record.id === runId);
  const rows = board.rows.flatMap(({ run_id, rank, tied_with, on_frontier, test_runs, score }) => {
    const marked = runs[placeOf(run_id)];
    if (!marked) return [];
    return {
      run: placeOf(run_id),
      rank,
      tiedWith: tied_with.map(placeOf),
      on_frontier,
      // A release logs each run that is scored, so there the board's own count is the whole one.
      test_runs: Math.max(test_runs, runsOnTest(score.agent.name, runs)),
      score: publishedScore(marked, score, disclosure),
      listed: marked.cases.every(({ label }) => label.origin !== score.origin || disclosure.opens(label)),
      failures: publishedFailures(marked, score, disclosure),
      ...breakdownsOf(marked, score, disclosure),
    };
  });
  const best = board.rows[0]?.score;
  return {
    title,
    partition: board.partition,
    protocol: board.protocol,
    origin: board.origin,
    floors: board.floors,
    method: best?.method,
    categories: Object.keys(runs.find(Boolean)?.testbed.benchmark.categories ?? {}),
    unresolved: best?.unresolved_cases.length ?? 0,
    rows,
    tracks: board.tracks.map(({ fixed, value, places }) => ({
      title: `${fixed}: ${value}`,
      places: places.map(({ run_id, rank, tied_with }) => ({
        run: placeOf(run_id),
        rank,
        tiedWith: tied_with.map(placeOf),
      })),
    })),
  };
}

/** A figure's last digits depend on the order of its sum, and so on which case has which label. */
function rounded(board: Board): Board {
  const round = (_key: string, value: unknown) => (typeof value === 'number' ? Number(value.toFixed(8)) : value);
  return JSON.parse(JSON.stringify(board, round));
}

/** One board for each set of runs that can be compared, the fullest first. */
export function boardsOf(runs: (MarkedRun | undefined)[], rank: Ranker, disclosure: Disclosure): Board[] {
  const groups: { origin: Origin; first: MarkedRun; members: MarkedRun[] }[] = [];
  for (const marked of runs.filter((run) => run !== undefined)) {
    for (const origin of publishableOrigins(marked, disclosure)) {
      const group = groups.find(
        (one) => one.origin === origin && mismatches(one.first.run.record, marked.run.record).length === 0,
      );
      if (group) group.members.push(marked);
      else groups.push({ origin, first: marked, members: [marked] });
    }
  }
  groups.sort((a, b) => b.members.length - a.members.length);
  const titles = boardTitles(groups.map(({ origin, first }) => ({ origin, record: first.run.record })));
  return groups.map(({ origin, members }, i) =>
    rounded(boardOf(titles[i] ?? '', rank(members, origin), runs, disclosure)),
  );
}
