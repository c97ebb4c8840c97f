import { type Difficulty, difficultySchema } from '../../contract/label.js';
import { percent } from '../../contract/percent.js';
import type { MarkedRun } from '../../harness/scoring/marks.js';
import { accuracyOf, exactMatch, hasFault, type Measure, perAttempt, sampleOf } from '../../harness/scoring/measure.js';
import { type Estimate, shareEstimate } from '../../harness/statistics/interval.js';
import { markdownTable, type Target } from './targets.js';

export const HEURISTICS = ['n-sigma', 'robust-scale', 'alert-count'];

type Runs = ReadonlyMap<string, MarkedRun>;

const rightComponent = perAttempt(({ componentRank }) => componentRank === 1);
const MEASURES = { 'right component': rightComponent, 'exact cause': exactMatch };
const SLICES = [undefined, ...difficultySchema.options];

function faultCases({ cases }: MarkedRun, difficulty?: Difficulty) {
  return cases.filter((one) => hasFault(one) && (!difficulty || one.label.difficulty === difficulty));
}

function rate(run: MarkedRun, measure: Measure, difficulty?: Difficulty): Estimate {
  const { benchmark } = run.testbed;
  return shareEstimate(sampleOf(faultCases(run, difficulty), measure, benchmark), benchmark.methodology.confidence);
}

function cell({ estimate, low, high }: Estimate): string {
  if (estimate === null) return 'no cases';
  return low === null || high === null
    ? percent(estimate)
    : `${percent(estimate)} (${percent(low, 0)} to ${percent(high, 0)})`;
}

export function accuracyTable(runs: Runs): string {
  const all = [...runs.values()];
  const [first] = all;
  if (!first) return '';
  const rows = Object.entries(MEASURES).flatMap(([name, measure]) =>
    SLICES.map((difficulty) => [
      `${difficulty ?? 'all'} fault cases: ${name}`,
      String(faultCases(first, difficulty).length),
      ...all.map((run) => cell(rate(run, measure, difficulty))),
    ]),
  );
  const scores = all.map(({ cases, testbed }) => cell(accuracyOf(cases, testbed.benchmark)));
  return markdownTable(
    [`Partition: ${first.run.record.partition}`, 'Cases', ...runs.keys()],
    [...rows, ['score, with no-fault cases', String(first.cases.length), ...scores]],
  );
}

export function accuracyTargets(runs: Runs): Target[] {
  const share = (agent: string, measure: Measure, difficulty?: Difficulty) => {
    const run = runs.get(agent);
    return (run && rate(run, measure, difficulty).estimate) ?? Number.NaN;
  };
  const best = (difficulty?: Difficulty) =>
    Math.max(...HEURISTICS.map((name) => share(name, rightComponent, difficulty)));
  const lead = share('investigator', rightComponent) - best();
  return [
    { what: 'Best heuristic, right component', share: best(), bound: 'at most', limit: 0.5 },
    { what: 'Best heuristic, right component in hard cases', share: best('hard'), bound: 'at most', limit: 0.3 },
    { what: "Investigator's lead, right component", share: lead, bound: 'at least', limit: 0.2 },
    { what: 'Investigator, exact cause', share: share('investigator', exactMatch), bound: 'at least', limit: 0.5 },
  ];
}
