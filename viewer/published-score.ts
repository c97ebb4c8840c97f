import type { MarkedRun } from '../harness/scoring/marks.js';
import { casesOfOrigin, hasFault } from '../harness/scoring/measure.js';
import type { Score } from '../harness/scoring/score.js';
import { type Estimate, NO_ESTIMATE } from '../harness/statistics/interval.js';
import type { Disclosure } from './disclosure.js';

/** The parts of a score that are published. A part that is added to scores later stays out until it is named here. */
const PUBLISHED = [
  'accuracy',
  'fault_accuracy',
  'component_accuracy',
  'top_3',
  'avg_5',
  'false_alarm_rate',
  'missed_incident_rate',
  'cases',
  'statuses',
  'gaps',
  'unranked',
  'cost',
  'effort',
  'latency',
  'explanations',
  'harm_avoided',
  'resolved',
] as const satisfies (keyof Score)[];

type Parts = Pick<Score, (typeof PUBLISHED)[number]>;

export interface PublishedScore extends Parts {
  live?: Record<'time_to_mitigate_s' | 'harm_to_other_journeys' | 'needless_actions' | 'no_fault_harm', Estimate>;
}

/** A score without the figures that describe a few secret cases: those with a fault, or those with none. */
export function publishedScore(marked: MarkedRun, score: Score, disclosure: Disclosure): PublishedScore {
  const tried = casesOfOrigin(marked, score.origin).cases.filter(({ attempts }) => attempts.length > 0);
  const allowed = (faulty: boolean) =>
    disclosure.allowsFigure(
      disclosure.secretCount(tried.filter((one) => hasFault(one) === faulty).map(({ label }) => label)),
    );
  const { live } = score;
  return {
    ...(Object.fromEntries(PUBLISHED.map((part) => [part, score[part]])) as Parts),
    ...(!allowed(true) && { component_accuracy: NO_ESTIMATE, missed_incident_rate: NO_ESTIMATE }),
    ...(live && {
      live: {
        time_to_mitigate_s: live.time_to_mitigate_s,
        harm_to_other_journeys: live.harm_to_other_journeys,
        needless_actions: live.needless_actions,
        no_fault_harm: allowed(false) ? live.no_fault.harm_added : NO_ESTIMATE,
      },
    }),
    // Either of these follows from the other and the accuracy.
    ...(!(allowed(true) && allowed(false)) && { fault_accuracy: NO_ESTIMATE, false_alarm_rate: NO_ESTIMATE }),
  };
}
