// The coverage of the interval of the harm avoided, on populations whose truth is known.
//   node dist/bench/live/coverage.js
import { table } from '../../cli/terminal.js';
import { mean } from '../../contract/averages.js';
import { percent } from '../../contract/percent.js';
import { falseHarmDifferences, harmCoverage } from '../statistics/trials.js';
import { everyWorld } from '../statistics/worlds.js';

const TRIALS = { count: 1000, seed: 'bench' };
const FAMILIES = [5, 15];

const row = (name: string, rates: number[]) => [
  name,
  rates.length,
  ...[Math.min(...rates), mean(rates), Math.max(...rates)].map((rate) => percent(rate)),
];
const worlds = everyWorld([0.05, 0.5, 0.95], FAMILIES, [0.6]);
const pairs = everyWorld([0.5], FAMILIES, [0.6]);
console.log(
  table([
    ['', 'Settings', 'Lowest', 'Mean', 'Highest'],
    ...[0, 0.2, 0.9].map((reckless) =>
      row(
        `Coverage, with ${percent(reckless, 0)} of failures at -1`,
        worlds.map((world) => harmCoverage(world, reckless, TRIALS)),
      ),
    ),
    row(
      'A difference found where there is none',
      pairs.flatMap((world) => [0.02, 0.2].map((churn) => falseHarmDifferences(world, churn, TRIALS))),
    ),
  ]),
);
