import type { OptionsOf } from '../contract/options/declaration.js';
import type { SCORE } from '../contract/options/scoring.js';
import type { Supervision } from '../contract/progress.js';
import { scoreCitations } from '../harness/scoring/citation-score.js';
import { casesOfOrigin } from '../harness/scoring/measure.js';
import { type Score, scoreRun } from '../harness/scoring/score.js';
import { openMarkedRun } from './marked-runs.js';

export interface ScoreOptions extends OptionsOf<typeof SCORE>, Supervision {}

/** Scores a stored run. No agent is run again. */
export async function score(options: ScoreOptions): Promise<Score> {
  const marked = await openMarkedRun(options.run, options);
  if (options.replay) await (await import('../harness/live/replay.js')).replayRun(marked, options);
  const { cases } = casesOfOrigin(marked, options.origin);
  const citations = options.citations === false ? null : await scoreCitations(cases, marked.testbed, options);
  return scoreRun(marked, options.origin, citations);
}
