import { join } from 'node:path';
import { execa } from 'execa';
import { z } from 'zod';
import { exportCases } from '../../api/index.js';
import { type MetricTable, seriesOf } from '../../contract/metrics.js';
import { packagePath } from '../../contract/package.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { meanAndDeviation, medianAndQuartiles, rankComponents } from '../../harness/agents/built-in/metric-ranking.js';

/** RCAEval takes seconds over one simulated case. */
const MAX_CASES = 30;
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

/** How often our ranking functions and RCAEval's give the same first five components, at RCAEval's split. */
export async function rankingAgreement(
  beds: Record<string, string>,
  python: string,
  scratch: string,
): Promise<string[][]> {
  const rows = [
    ['Testbed', 'Method', 'Cases', 'Same top five, on the same filled table', 'Same first, with our gaps left'],
  ];
  for (const [name, path] of Object.entries(beds)) {
    const [testbed, out] = [new PublicTestbed(path), join(scratch, `${name}-rcaeval`)];
    const cases = testbed.index.slice(0, MAX_CASES).map(({ case_id }) => case_id);
    await exportCases({ testbed: path, format: 'rcaeval', testLabels: true, cases, out });
    const { stdout } = await execa(python, [packagePath('test', 'fixtures', 'consumers', 'run_rcaeval.py'), out]);
    const outcomes = resultsSchema.parse(JSON.parse(stdout)).map((theirs) => {
      const { metrics } = testbed.evidence(theirs.case_id);
      const same = filled(metrics);
      return METHODS.map(([method, scale]) => {
        const agrees = (table: MetricTable, places: number) =>
          rankComponents(table, theirs.inject_time * 1000, scale)
            .slice(0, places)
            .join() === theirs[method].slice(0, places).join();
        return [agrees(same, 5), agrees(metrics, 1)];
      });
    });
    for (const [i, [method]] of METHODS.entries()) {
      const count = (column: number) => String(outcomes.filter((outcome) => outcome[i]?.[column]).length);
      rows.push([name, method, String(outcomes.length), count(0), count(1)]);
    }
  }
  return rows;
}
