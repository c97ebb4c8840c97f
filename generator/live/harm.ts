import { z } from 'zod';
import { sum } from '../../contract/averages.js';
import { HORIZON_S } from '../../contract/live/clock.js';
import { type Recording, userRequests } from '../../simulator/recording.js';
import { judgedIn, type Scenario } from '../scenarios/scenario.js';
import { attainments } from '../verification/objectives.js';

export const STEP_S = 15;
/** The objectives must hold over this long at the end, which is more than a restart buys. */
const SETTLED_S = 120;

/** What users suffered from the report to the horizon. */
export const harmSchema = z.object({
  /** By journey: the bad requests that began in each step. */
  bad: z.record(z.string(), z.array(z.number())),
  lost: z.number(),
  resolved: z.boolean(),
  mitigatedS: z.number(),
});
export type Harm = z.infer<typeof harmSchema>;

/** Load was shed, or too many pods were held, until `strainedUntilS`. */
export function harmOf(scenario: Scenario, recording: Recording, strainedUntilS: number): Harm {
  const { objectives, timeline, alert, depth } = scenario;
  const us = (timeS: number) => timeline.reportedUs + 1e6 * timeS;
  const requests = userRequests(recording).filter(({ startUs }) => startUs >= us(0));
  const between = (fromS: number, toS: number, judged = objectives) =>
    attainments(
      requests.filter(({ startUs }) => startUs < us(toS)),
      judged,
      us(fromS),
      Number.POSITIVE_INFINITY,
    );
  const starts = Array.from({ length: HORIZON_S / STEP_S }, (_, step) => step * STEP_S);
  const steps = starts.map((fromS) => between(fromS, fromS + STEP_S));
  const holds = between(HORIZON_S - SETTLED_S, HORIZON_S).every(({ journey, met, breached }) =>
    journey === alert?.journey ? met : !breached || depth?.troubled.includes(journey),
  );
  const lastBreach = starts.findLastIndex((fromS) => between(fromS, fromS + STEP_S, judgedIn(scenario))[0]?.breached);
  const losses = recording.events.filter(({ event, timeUs }) => event === 'work.lost' && timeUs >= us(0));
  const resolved = holds && strainedUntilS <= HORIZON_S - SETTLED_S;
  return {
    bad: Object.fromEntries(objectives.map(({ journey }, i) => [journey, steps.map((step) => step[i]?.bad ?? 0)])),
    lost: Math.round(sum(losses.map(({ params }) => Number(params.count)))),
    resolved,
    mitigatedS: resolved ? STEP_S * (lastBreach + 1) : HORIZON_S,
  };
}

export const badIn = ({ bad }: Harm, journey: string) => sum(bad[journey] ?? []);
export const lateBadIn = ({ bad }: Harm, journey: string) => sum(bad[journey]?.slice(-SETTLED_S / STEP_S) ?? []);

/** The bad requests that were added to journeys, but for `except`, and the work that was lost. No gain offsets them. */
export function addedHarm(harm: Harm, idle: Harm, except?: string): number {
  const journeys = Object.keys(harm.bad).filter((journey) => journey !== except);
  const added = [harm.lost - idle.lost, ...journeys.map((journey) => badIn(harm, journey) - badIn(idle, journey))];
  return sum(added.map((count) => Math.max(0, count)));
}

/** The harm that the alerted journey was spared, against doing nothing, less that added elsewhere. */
export const gainOf = (harm: Harm, idle: Harm, journey: string) =>
  badIn(idle, journey) - badIn(harm, journey) - addedHarm(harm, idle, journey);
