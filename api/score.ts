import { InputError } from '../contract/errors.js';
import { isOpen } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { SCORE } from '../contract/options/scoring.js';
import type { Supervision } from '../contract/progress.js';
import { scoreCitations } from '../harness/scoring/citation-score.js';
import { failuresIn } from '../harness/scoring/failures/postmortem.js';
import { casesOfOrigin } from '../harness/scoring/measure.js';
import { type Score, scoreRun } from '../harness/scoring/score.js';
import { openMarkedRun } from './marked-runs.js';

export interface ScoreOptions extends OptionsOf<typeof SCORE>, Supervision {}

/** Scores a stored run. No agent is run again. */
export async function score(options: ScoreOptions): Promise<Score> {
  if (options.reveal && !options.failures)
    throw new InputError('--reveal only adds secret cases to the list of --failures. Give both.');
  const marked = await openMarkedRun(options.run, options);
  if (options.replay) await (await import('../harness/live/replay.js')).replayRun(marked, options);
  const { cases } = casesOfOrigin(marked, options.origin);
  const citations = options.citations === false ? null : await scoreCitations(cases, marked.testbed, options);
  const scored = scoreRun(marked, options.origin, citations);
  if (!options.failures) return scored;
  const listed = cases.filter(({ label }) => options.reveal || isOpen(label.partition));
  return { ...scored, failed_attempts: listed.flatMap((one) => failuresIn(marked, one)) };
}
