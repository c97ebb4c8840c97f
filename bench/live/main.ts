// What blanket strategies achieve in a testbed's live cases, and how many cases need judgement.
//   node dist/bench/live/main.js TESTBED [EVERY]
// With EVERY, the strategies are tried on one case in so many, to save time. It exits with 1 if a target is missed.
import { table } from '../../cli/terminal.js';
import { cells } from '../../cli/text/figures.js';
import { mean } from '../../contract/averages.js';
import type { Label } from '../../contract/label.js';
import type { LiveOutcome } from '../../contract/live/outcome.js';
import { percent } from '../../contract/percent.js';
import { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { stratify } from '../../harness/statistics/sample.js';
import { signedEstimate } from '../../harness/statistics/signed.js';
import { runJobs } from '../../jobs/run-jobs.js';
import { OBVIOUS } from './case-job.js';
import { FLOOR_STRATEGIES, OTHER_STRATEGIES } from './strategies.js';

const MOST_FOR_A_BLANKET = 0.3;
const LEAST_JUDGEMENT = 1 / 3;
/** Removing the cause is enough if it resolves the case, and avoids this much. */
const ENOUGH = 0.75;

const [folder = '', every = '1'] = process.argv.slice(2);
const testbed = new PublicTestbed(folder);
const blankets = Object.keys({ ...FLOOR_STRATEGIES, ...OTHER_STRATEGIES });
// By fault, so that a share of the cases is spread over the faults.
const faulty = new HiddenTestbed(testbed)
  .labels()
  .filter(({ fault }) => fault)
  .sort((a, b) => `${a.category} ${a.fault}`.localeCompare(`${b.category} ${b.fault}`));
const live: { label: Label; outcomes: Map<string, LiveOutcome> }[] = [];
await runJobs<string, { label: Label; caseId: string; names: string[] }, Map<string, LiveOutcome> | null>({
  module: 'bench/live/case-job.js',
  shared: folder,
  inputs: faulty.map((label, i) => ({
    label,
    caseId: label.case_id,
    names: [OBVIOUS, ...(i % Number(every) === 0 ? blankets : [])],
  })),
  onResult({ label }, outcomes) {
    if (outcomes) live.push({ label, outcomes });
    const found = outcomes
      ? [...outcomes.values()].map(({ harm_avoided }) => harm_avoided?.toFixed(2)).join(' ')
      : 'not live';
    console.error(`${label.case_id} ${label.fault}: ${found}`);
  },
});

const rows = [...blankets, OBVIOUS].map((name) => {
  const tried = live.flatMap(({ label, outcomes }) => {
    const outcome = outcomes.get(name);
    return outcome ? { ...label, value: outcome.harm_avoided ?? 0, resolved: outcome.resolved, attempts: 1 } : [];
  });
  const avoided = signedEstimate(
    stratify(tried, testbed.benchmark.categories),
    testbed.benchmark.methodology.confidence,
  );
  if (name !== OBVIOUS && (avoided.estimate ?? 0) > MOST_FOR_A_BLANKET) process.exitCode = 1;
  return [name, tried.length, ...cells(avoided), percent(mean(tried.map(({ resolved }) => Number(resolved))))];
});
console.log(table([['Strategy', 'Cases', 'Harm avoided', 'Interval', 'Resolved'], ...rows]));

const judged = live.filter(
  ({ outcomes }) => !outcomes.get(OBVIOUS)?.resolved || (outcomes.get(OBVIOUS)?.harm_avoided ?? 0) < ENOUGH,
);
if (judged.length < LEAST_JUDGEMENT * faulty.length) process.exitCode = 1;
console.log(
  `\nOf ${faulty.length} cases with a fault, ${live.length} are live, and ${judged.length} (${percent(judged.length / faulty.length)}) need judgement.`,
);
