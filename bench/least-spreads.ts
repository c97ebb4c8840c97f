// Searches for the least spreads that make each heuristic strongest, on a testbed's validation cases alone.
//   node dist/bench/least-spreads.js TESTBED
import { METRIC_NAMES } from '../contract/metrics.js';
import { splitCause } from '../contract/task.js';
import { PublicTestbed } from '../contract/testbed.js';
import { Dice } from '../generator/dice.js';
import { alertCount } from '../harness/agents/built-in/alert-count.js';
import { type LeastSpreads, NOISE } from '../harness/agents/built-in/least-spreads.js';
import { nSigma } from '../harness/agents/built-in/n-sigma.js';
import { periodsOf } from '../harness/agents/built-in/periods.js';
import { robustScale } from '../harness/agents/built-in/robust-scale.js';
import { scoreShifts, shiftsOf } from '../harness/agents/built-in/shifts.js';
import { anneal } from './difficulty/anneal.js';

const FOLDS = 4;
const AGENTS = { 'n-sigma': nSigma, 'robust-scale': robustScale, 'alert-count': alertCount };

const [path] = process.argv.slice(2);
if (!path) throw new Error('Usage: node dist/bench/least-spreads.js TESTBED');
const testbed = new PublicTestbed(path);
const labels = testbed.validationLabels().filter(({ component }) => component !== null);

for (const [name, { method }] of Object.entries(AGENTS)) {
  const cases = labels.map(({ case_id, component, difficulty }) => {
    const evidence = testbed.evidence(case_id);
    const { allowed_causes, faults } = evidence.task;
    const allowed = new Set(allowed_causes.map((id) => splitCause(id, faults).component));
    const periods = periodsOf(evidence.task);
    const rank = method.rankerFor(evidence, periods);
    // A series that stayed within its own spread decides nothing, and most do.
    const shifts = shiftsOf(evidence.metrics, periods, method.scale).filter(({ worseBy, spread }) => worseBy > spread);
    const solvedBy = (table: LeastSpreads) =>
      rank(scoreShifts(shifts, table)).find((ranked) => allowed.has(ranked)) === component;
    return { hard: difficulty === 'hard', solvedBy };
  });
  const solved = (some: typeof cases, table: LeastSpreads) => some.filter(({ solvedBy }) => solvedBy(table));
  const search = (some: typeof cases) => anneal((table) => solved(some, table).length, new Dice('search', name));
  const share = (some: typeof cases) =>
    `${some.length} of ${cases.length}, hard ${some.filter(({ hard }) => hard).length} of ${cases.filter(({ hard }) => hard).length}`;

  const found = search(cases);
  const heldOut = Array.from({ length: FOLDS }, (_, fold) =>
    solved(
      cases.filter((_, i) => i % FOLDS === fold),
      search(cases.filter((_, i) => i % FOLDS !== fold)),
    ),
  );
  const departures = METRIC_NAMES.filter((metric) => found[metric] !== NOISE[metric]);
  console.log(
    [
      name,
      `  as it is: ${share(solved(cases, method.leastSpreads))}`,
      `  searched: ${share(solved(cases, found))}`,
      `  searched, on held-out folds: ${share(heldOut.flat())}`,
      `  ${departures.map((metric) => `${metric}: ${found[metric]}`).join(', ')}`,
    ].join('\n'),
  );
}
