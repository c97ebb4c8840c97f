import type { Objective } from '../../contract/task.js';
import type { SpanRecord } from '../../simulator/span-table.js';

/** The chance, over all journeys together, of calling a breach where the objectives are only just met. */
const FALSE_BREACH_CHANCE = 0.001;

/** An alert fires when, over this long, more of a journey's requests were bad than its objective allows. */
export const ALERT_WINDOW_US = 60_000_000;

export interface Attainment {
  journey: string;
  requests: number;
  bad: number;
  /** The share of requests that may be bad. */
  budget: number;
  /** No more were bad than the budget allows, rounded up to a whole request. */
  met: boolean;
  pValue: number;
  breached: boolean;
}

/** The chance of `least` or more events in `trials`: the one-sided exact binomial test. */
export function binomialTail(trials: number, least: number, probability: number): number {
  let logTerm = trials * Math.log(1 - probability);
  let tail = 0;
  for (let events = 0; events <= trials; events++) {
    if (events >= least) tail += Math.exp(logTerm);
    logTerm += Math.log(((trials - events) * probability) / ((events + 1) * (1 - probability)));
  }
  return Math.min(1, tail);
}

/** How each journey fared, over the user requests that began in a period and, by its end, had ended or were late already. */
export function attainments(
  requests: readonly SpanRecord[],
  objectives: readonly Objective[],
  fromUs: number,
  toUs: number,
): Attainment[] {
  const within = requests.filter(({ startUs }) => startUs >= fromUs && startUs < toUs);
  return objectives.map(({ journey, latency_ms, target }) => {
    const own = within.filter(
      ({ instance, startUs, durationUs }) =>
        instance === journey && startUs + Math.min(durationUs, 1000 * latency_ms) <= toUs,
    );
    const bad = own.filter(({ code, durationUs }) => code !== null || durationUs > 1000 * latency_ms).length;
    const budget = 1 - target;
    const pValue = binomialTail(own.length, bad, budget);
    const met = bad <= Math.ceil(budget * own.length - 1e-9);
    return {
      journey,
      requests: own.length,
      bad,
      budget,
      met,
      pValue,
      breached: pValue < FALSE_BREACH_CHANCE / objectives.length,
    };
  });
}

/** The journey that fared worst, with its numbers. */
export function describeWorst(results: readonly Attainment[]): string {
  const { journey, bad, requests, budget, pValue } = results.reduce((a, b) => (b.pValue < a.pValue ? b : a));
  const p = pValue < 1e-12 ? 'p < 1e-12' : `p = ${pValue.toPrecision(2)}`;
  return `${journey} had ${bad} bad requests of ${requests}, where ${Number((100 * budget).toPrecision(3))}% are allowed (${p})`;
}
