// Searches for the least spreads that make each heuristic strongest, on a testbed's validation cases alone.
//   node dist/bench/least-spreads.js TESTBED [AGENT] [DIFFICULTY]
import { PublicTestbed } from '../contract/testbed.js';
import { Dice } from '../generator/dice.js';
import { alertCount } from '../harness/agents/built-in/alert-count.js';
import { type LeastSpreads, NOISE, PLATFORM_NOISE } from '../harness/agents/built-in/least-spreads.js';
import { nSigma } from '../harness/agents/built-in/n-sigma.js';
import { robustScale } from '../harness/agents/built-in/robust-scale.js';
import { anneal, departures } from './difficulty/anneal.js';
import { tuningCase } from './difficulty/tuning-case.js';

const FOLDS = 4;
const AGENTS = { 'n-sigma': nSigma, 'robust-scale': robustScale, 'alert-count': alertCount };

const [path, onlyAgent, onlyDifficulty] = process.argv.slice(2);
if (!path) throw new Error('Usage: node dist/bench/least-spreads.js TESTBED [AGENT] [DIFFICULTY]');
const testbed = new PublicTestbed(path);
const labels = testbed
  .validationLabels()
  .filter(({ component, difficulty }) => component !== null && (!onlyDifficulty || difficulty === onlyDifficulty));
const onPlatform = labels.some(({ site }) => site !== undefined);
const noise = onPlatform ? PLATFORM_NOISE : NOISE;

for (const [name, { method }] of Object.entries(AGENTS).filter(([name]) => !onlyAgent || name === onlyAgent)) {
  const cases = labels.map(({ case_id, component, difficulty }) => ({
    ...tuningCase(testbed.evidence(case_id), component, method, noise),
    hard: difficulty === 'hard',
  }));
  const solved = (some: typeof cases, table: LeastSpreads) => some.filter(({ solvedBy }) => solvedBy(table));
  const search = (some: typeof cases) =>
    anneal(noise, (table) => some.reduce((sum, { creditOf }) => sum + creditOf(table), 0), new Dice('search', name));
  const hardIn = (some: typeof cases) => some.filter(({ hard }) => hard).length;
  const share = (some: typeof cases) => `${some.length} of ${cases.length}, hard ${hardIn(some)} of ${hardIn(cases)}`;

  const found = search(cases);
  const heldOut = Array.from({ length: FOLDS }, (_, fold) =>
    solved(
      cases.filter((_, i) => i % FOLDS === fold),
      search(cases.filter((_, i) => i % FOLDS !== fold)),
    ),
  );
  console.log(
    [
      name,
      `  as it is: ${share(solved(cases, onPlatform ? method.platformSpreads : method.leastSpreads))}`,
      `  searched: ${share(solved(cases, found))}`,
      `  searched, on held-out folds: ${share(heldOut.flat())}`,
      `  ${departures(found, noise)
        .map((metric) => `${metric}: ${found[metric]}`)
        .join(', ')}`,
    ].join('\n'),
  );
}
