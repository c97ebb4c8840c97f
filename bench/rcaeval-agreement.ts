// How often our n-sigma and robust-scale ranking gives RCAEval's order of components, at RCAEval's split.
//   FAULTBED_PYTHON=… node dist/bench/rcaeval-agreement.js CASES TESTBED…
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { z } from 'zod';
import { exportCases } from '../api/index.js';
import { table } from '../cli/terminal.js';
import { type MetricTable, seriesOf } from '../contract/metrics.js';
import { packagePath } from '../contract/package.js';
import { PublicTestbed } from '../contract/testbed.js';
import { meanAndDeviation, medianAndQuartiles, rankComponents } from '../harness/agents/built-in/metric-ranking.js';

const METHODS = [
  ['n-sigma', meanAndDeviation],
  ['robust-scale', medianAndQuartiles],
] as const;
const ranks = z.array(z.string());
const resultsSchema = z.array(
  z.object({ case_id: z.string(), inject_time: z.number(), 'n-sigma': ranks, 'robust-scale': ranks }),
);

/** The metrics as RCAEval's methods get them: every series at every time, a gap holding the last value or 0. */
function filled(metrics: MetricTable): MetricTable {
  const times = [...new Map(metrics.rows.map(({ time }) => [Date.parse(time), time]))].sort(([a], [b]) => a - b);
  const rows = seriesOf(metrics).flatMap(({ component, instance, metric, timesMs, values }) => {
    let next = 0;
    return times.map(([timeMs, time]) => {
      while ((timesMs[next] ?? Infinity) <= timeMs) next++;
      return { time, component, instance: `${instance} ${metric}`, values: [values[next - 1] ?? 0] };
    });
  });
  return { columns: ['value'], rows };
}

async function agreementRows(path: string, maxCases: number, out: string): Promise<(string | number)[][]> {
  const testbed = new PublicTestbed(path);
  const cases = testbed.index.slice(0, maxCases).map(({ case_id }) => case_id);
  await exportCases({ testbed: path, format: 'rcaeval', testLabels: true, cases, out });
  const script = packagePath('test', 'fixtures', 'consumers', 'run_rcaeval.py');
  const { stdout } = await execa(process.env.FAULTBED_PYTHON ?? 'python3', [script, out]);
  const outcomes = resultsSchema.parse(JSON.parse(stdout)).map((theirs) => {
    const { metrics } = testbed.evidence(theirs.case_id);
    const same = filled(metrics);
    return METHODS.map(([method, scale]) => {
      const agrees = (rows: MetricTable, places: number) =>
        rankComponents(rows, theirs.inject_time * 1000, scale)
          .slice(0, places)
          .join() === theirs[method].slice(0, places).join();
      return [agrees(same, 5), agrees(metrics, 1)];
    });
  });
  return METHODS.map(([method], i) => {
    const count = (column: number) => outcomes.filter((outcome) => outcome[i]?.[column]).length;
    return [testbed.benchmark.name, method, outcomes.length, count(0), count(1)];
  });
}

const [maxCases, ...paths] = process.argv.slice(2);
if (paths.length === 0) throw new Error('Give a number of cases, and one or more testbeds.');
const scratch = mkdtempSync(join(tmpdir(), 'faultbed-bench-'));
try {
  const rows: (string | number)[][] = [
    ['Testbed', 'Method', 'Cases', 'Same top five, gaps filled alike', 'Same first, gaps left'],
  ];
  for (const [i, path] of paths.entries())
    rows.push(...(await agreementRows(path, Number(maxCases), join(scratch, String(i)))));
  console.log(table(rows));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
