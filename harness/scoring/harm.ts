import type { Benchmark } from '../../contract/benchmark.js';
import type { LiveOutcome } from '../../contract/live/outcome.js';
import { bootstrapEstimate } from '../statistics/bootstrap.js';
import type { Estimate } from '../statistics/interval.js';
import { signedEstimate } from '../statistics/signed.js';
import type { MarkedCase } from './marks.js';
import { hasFault, type Measure, perAttempt, sampleOf, shareOf } from './measure.js';

/** What a live run adds to a score. */
export interface LiveScore {
  /** From −1 to 1, over the live cases: those with a fault whose remedy was shown to resolve it. */
  harm_avoided: Estimate;
  /** The share of them in which the objectives held at the end, with no load shed and capacity within bounds. */
  resolved: Estimate;
  live: {
    cases: number;
    /** Cases with a fault that are not live. They count towards accuracy alone. */
    left_out: number;
    /** Means over the live cases. An unresolved one counts the whole horizon. */
    time_to_mitigate_s: Estimate;
    harm_to_other_journeys: Estimate;
    needless_actions: Estimate;
    /** Where the right action is none. `acted` is the share of attempts that took any, or ran a canary. */
    no_fault: { cases: number; harm_added: Estimate; acted: Estimate; needless_actions: Estimate };
  };
}

const measured = (read: (outcome: LiveOutcome) => number | boolean | null): Measure =>
  perAttempt(({ result }) => result.live && read(result.live));

export const harmAvoided = measured(({ harm_avoided }) => harm_avoided);
export const harmAdded = measured(({ harm_added }) => harm_added);

export const harmAvoidedIn = (cases: readonly MarkedCase[], benchmark: Benchmark) =>
  signedEstimate(sampleOf(cases, harmAvoided, benchmark), benchmark.methodology.confidence);

export function liveScore(cases: readonly MarkedCase[], benchmark: Benchmark): LiveScore {
  const played = cases.filter((marked) => harmAdded(marked) !== null);
  const live = played.filter((marked) => harmAvoided(marked) !== null);
  const healthy = played.filter((marked) => !hasFault(marked));
  const { methodology } = benchmark;
  const mean = (among: MarkedCase[], measure: Measure) =>
    bootstrapEstimate(sampleOf(among, measure, benchmark), methodology);
  const share = (among: MarkedCase[], measure: Measure) => shareOf(among, measure, benchmark);
  const needless = measured(({ needless_actions }) => needless_actions);
  return {
    harm_avoided: harmAvoidedIn(live, benchmark),
    resolved: share(
      live,
      measured(({ resolved }) => resolved),
    ),
    live: {
      cases: live.length,
      left_out: played.length - live.length - healthy.length,
      time_to_mitigate_s: mean(
        live,
        measured(({ mitigated_s }) => mitigated_s),
      ),
      harm_to_other_journeys: mean(live, harmAdded),
      needless_actions: mean(live, needless),
      no_fault: {
        cases: healthy.length,
        harm_added: mean(healthy, harmAdded),
        acted: share(
          healthy,
          measured(({ steps }) => steps.length > 0),
        ),
        needless_actions: mean(healthy, needless),
      },
    },
  };
}
