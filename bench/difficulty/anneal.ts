import type { Dice } from '../../generator/dice.js';
import type { LeastSpreads } from '../../harness/agents/built-in/least-spreads.js';

const STEPS = 4000;
const FIRST_TEMPERATURE = 0.7;
/** A least spread is its metric's noise times one of these. The last leaves the metric out. */
const FACTORS = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 32, 64, Number.POSITIVE_INFINITY];
/** The price, in cases, of each departure from the noise table, so that one which wins no case is not kept. */
const DEPARTURE_COST = 0.1;

const metricsOf = (table: LeastSpreads) => Object.keys(table) as (keyof LeastSpreads)[];

export const smallestSpreads = (noise: LeastSpreads) =>
  Object.fromEntries(metricsOf(noise).map((metric) => [metric, noise[metric] * Math.min(...FACTORS)])) as LeastSpreads;

export const departures = (table: LeastSpreads, noise: LeastSpreads) =>
  metricsOf(noise).filter((metric) => table[metric] !== noise[metric]);

/** Simulated annealing of the least spreads, for the most credit. A solved case is worth about 1. */
export function anneal(noise: LeastSpreads, credit: (table: LeastSpreads) => number, dice: Dice): LeastSpreads {
  const rated = (table: LeastSpreads) => ({
    table,
    merit: credit(table) - DEPARTURE_COST * departures(table, noise).length,
  });
  let current = rated(noise);
  let best = current;
  for (let step = 0; step < STEPS; step++) {
    const metric = dice.pick(metricsOf(noise));
    const next = rated({ ...current.table, [metric]: noise[metric] * dice.pick(FACTORS) });
    const temperature = FIRST_TEMPERATURE * (1 - step / STEPS);
    if (dice.chance(Math.exp((next.merit - current.merit) / temperature))) current = next;
    if (current.merit > best.merit) best = current;
  }
  return best.table;
}
