import { METRIC_NAMES } from '../../contract/metrics.js';
import type { Dice } from '../../generator/dice.js';
import { type LeastSpreads, NOISE } from '../../harness/agents/built-in/least-spreads.js';

const STEPS = 4000;
const FIRST_TEMPERATURE = 0.7;
/** A least spread is its metric's noise times one of these. The last leaves the metric out. */
const FACTORS = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 32, 64, Number.POSITIVE_INFINITY];
/** The price, in cases, of each departure from the noise table, so that one which wins no case is not kept. */
const DEPARTURE_COST = 0.1;

export const SMALLEST_SPREADS = Object.fromEntries(
  METRIC_NAMES.map((metric) => [metric, NOISE[metric] * Math.min(...FACTORS)]),
) as LeastSpreads;

/** Simulated annealing of the least spreads, for the most credit. A solved case is worth about 1. */
export function anneal(credit: (table: LeastSpreads) => number, dice: Dice): LeastSpreads {
  const rated = (table: LeastSpreads) => ({
    table,
    merit: credit(table) - DEPARTURE_COST * METRIC_NAMES.filter((metric) => table[metric] !== NOISE[metric]).length,
  });
  let current = rated(NOISE);
  let best = current;
  for (let step = 0; step < STEPS; step++) {
    const metric = dice.pick(METRIC_NAMES);
    const next = rated({ ...current.table, [metric]: NOISE[metric] * dice.pick(FACTORS) });
    const temperature = FIRST_TEMPERATURE * (1 - step / STEPS);
    if (dice.chance(Math.exp((next.merit - current.merit) / temperature))) current = next;
    if (current.merit > best.merit) best = current;
  }
  return best.table;
}
