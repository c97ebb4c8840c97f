import type { Origin } from '../harness/scoring/measure.js';
import { type Score, scoreRun } from '../harness/scoring/score.js';
import { type LabelOptions, openMarkedRun } from './marked-runs.js';

export interface ScoreOptions extends LabelOptions {
  /** The run's folder. */
  run: string;
  /** Which cases to score where a testbed has both kinds. The default is the simulated ones. */
  origin?: Origin | undefined;
}

/** Scores a stored run. No agent is run again. */
export async function score(options: ScoreOptions): Promise<Score> {
  return scoreRun(await openMarkedRun(options.run, options), options.origin);
}
