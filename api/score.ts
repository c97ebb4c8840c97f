import { scoreCitations } from '../harness/scoring/citation-score.js';
import { casesOfOrigin, type Origin } from '../harness/scoring/measure.js';
import { type Score, scoreRun } from '../harness/scoring/score.js';
import { type LabelOptions, openMarkedRun } from './marked-runs.js';

export interface ScoreOptions extends LabelOptions {
  /** The run's folder. */
  run: string;
  /** Which cases to score where a testbed has both kinds. The default is the simulated ones. */
  origin?: Origin | undefined;
  /** Set it to false to skip checking citations, which reads the evidence of every case that has some. */
  citations?: boolean | undefined;
}

/** Scores a stored run. No agent is run again. */
export async function score(options: ScoreOptions): Promise<Score> {
  const marked = await openMarkedRun(options.run, options);
  const { cases } = casesOfOrigin(marked, options.origin);
  const citations = options.citations === false ? null : await scoreCitations(cases, marked.testbed, options);
  return scoreRun(marked, options.origin, citations);
}
