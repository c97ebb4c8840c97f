import { InputError, unknownName } from '../contract/errors.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { LEADERBOARD } from '../contract/options/scoring.js';
import type { Supervision } from '../contract/progress.js';
import { readRun, type StoredRun } from '../contract/run.js';
import { readSubmissions } from '../contract/submissions.js';
import { HiddenTestbed } from '../contract/testbed.js';
import { refuseMixedRuns } from '../harness/comparison/comparability.js';
import { buildLeaderboard, type Leaderboard } from '../harness/comparison/leaderboard.js';
import type { MarkedRun } from '../harness/scoring/marks.js';
import type { Origin } from '../harness/scoring/measure.js';
import { scoreRun } from '../harness/scoring/score.js';
import { openMarkedRuns } from './marked-runs.js';

export interface LeaderboardOptions extends OptionsOf<typeof LEADERBOARD>, Supervision {}

/** Ranks runs of one release, partition and protocol. */
export async function leaderboard(options: LeaderboardOptions): Promise<Leaderboard> {
  const runs = onTrack(onTrack(options.runs.map(readRun), 'model', options.model), 'scaffold', options.scaffold);
  refuseMixedRuns(runs);
  return leaderboardOf(await openMarkedRuns(runs, options), options.origin);
}

/** The same, for runs that are already open. */
export function leaderboardOf(runs: readonly MarkedRun[], origin?: Origin): Leaderboard {
  const entrants = runs.map((marked) => ({ marked, score: scoreRun(marked, origin) }));
  const testbeds = new Set(runs.map(({ testbed }) => testbed));
  return buildLeaderboard(
    entrants,
    [...testbeds].flatMap((testbed) => readSubmissions(new HiddenTestbed(testbed).hiddenDir)),
  );
}

function onTrack(runs: StoredRun[], fixed: 'model' | 'scaffold', value: string | undefined): StoredRun[] {
  if (value === undefined) return runs;
  const members = runs.filter(({ record }) => record.agent[fixed] === value);
  if (members.length > 0) return members;
  const known = new Set(runs.flatMap(({ record }) => record.agent[fixed] ?? []));
  throw new InputError(`No run is on that track: ${unknownName(fixed, value, known)}`);
}
