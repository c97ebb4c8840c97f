// Measures the primary interval's coverage and the comparison's error rates, on populations whose truth is known.
// Usage: node dist/bench/statistics.js [SEED]

import { table } from '../cli/terminal.js';
import { mean } from '../contract/averages.js';
import { groupBy } from '../contract/group-by.js';
import { percent } from '../contract/percent.js';
import { coverage, exactPasses, falseDifferences, passes, type Trials } from './statistics/trials.js';
import { everyWorld, type World } from './statistics/worlds.js';

const SEED = process.argv[2] ?? 'bench';
const [FIRST_TRIALS, CLOSER_TRIALS] = [1000, 10_000];
const FAMILIES = [5, 10, 30];
const MARGIN = 0.05;

interface Measured {
  world: World;
  rate: number;
}

/**
 * The worst of hundreds of noisy rates is mostly noise. So a rate that comes within two standard errors of its
 * limits is measured again, on ten times as many fresh trials.
 */
function measure(world: World, [least, most]: [number, number], rateOf: (trials: Trials) => number): Measured {
  const first = rateOf({ count: FIRST_TRIALS, seed: SEED });
  const slack = (limit: number) => 2 * Math.sqrt((limit * (1 - limit)) / FIRST_TRIALS);
  const clear = first >= least + slack(least) && first <= most - slack(most);
  const rate = clear ? first : rateOf({ count: CLOSER_TRIALS, seed: `${SEED} again` });
  if (rate < least || rate > most) {
    console.log(`MISSED: ${percent(rate)} in ${JSON.stringify(world)}`);
    process.exitCode = 1;
  }
  return { world, rate };
}

function report(title: string, measured: Measured[], ...keys: (keyof World)[]): void {
  const summary = (name: string, group: Measured[]) => {
    const rates = group.map(({ rate }) => rate);
    return [name, group.length, percent(Math.min(...rates)), percent(mean(rates)), percent(Math.max(...rates))];
  };
  const rows = keys.flatMap((key) =>
    [...groupBy(measured, ({ world }) => `${key} ${world[key]}`)].map((group) => summary(...group)),
  );
  console.log(`${table([[title, 'Settings', 'Lowest', 'Mean', 'Highest'], summary('all', measured), ...rows])}\n`);
}

const covered = everyWorld([0.03, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97], FAMILIES, [0, 0.6]).map((world) =>
  measure(world, [0.93, Math.abs(world.accuracy - 0.5) < 0.25 ? 0.985 : 1], (trials) => coverage(world, trials)),
);
report('Coverage of the 95% interval', covered, 'accuracy', 'families', 'structure', 'weighting');

const pairs = everyWorld([0.5], FAMILIES, [0.6]);
// The limit leaves room for the sampling error of a true rate of 5%.
const RARE: [number, number] = [0, 0.055];
const found = pairs.flatMap((world) =>
  [0.02, 0.1, 0.25].map((churn) => measure(world, RARE, (trials) => falseDifferences(world, churn, trials))),
);
report('A difference found where there is none', found, 'families');
const passed = pairs.flatMap((world) =>
  [0, 0.02, 0.1].map((churn) =>
    measure(world, RARE, (trials) => passes(world, { churn, drop: MARGIN, margin: MARGIN }, trials)),
  ),
);
report('PASS for an agent worse by the margin', passed, 'families');
const exact = Array.from({ length: 56 }, (_, i) => exactPasses(5 + i, MARGIN));
console.log(
  `The same, exactly, for an agent that only loses, with 5 to 60 families a category: ${percent(mean(exact))} on average, ${percent(Math.max(...exact))} at most`,
);
