// The built-in agents on PetShop and Nezha, beside a simulated testbed.
//   node dist/bench/public-sets.js DATA [SIMULATED_TESTBED]
// DATA holds petshop/low_traffic and nezha.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { importCases, run } from '../api/index.js';
import { openMarkedRun } from '../api/marked-runs.js';
import { table } from '../cli/terminal.js';
import { groupBy } from '../contract/group-by.js';
import { percent } from '../contract/percent.js';
import { PublicTestbed } from '../contract/testbed.js';
import { BUILT_INS } from '../harness/agents/built-in/index.js';
import type { MarkedRun } from '../harness/scoring/marks.js';

const [data, simulated] = process.argv.slice(2);
if (!data) throw new Error('Give the folder of the public data.');
const scratch = mkdtempSync(join(tmpdir(), 'faultbed-bench-'));

type Cases = MarkedRun['cases'];

async function faultCases(testbed: string, agent: string, out: string): Promise<Cases> {
  await run({ testbed, agent, partition: 'all', out });
  return (await openMarkedRun(out, {})).cases.filter(({ label }) => label.component !== null);
}

/** Plain shares, as papers give them: exact cause, right component, component in the top three. */
function shares(cases: Cases): string {
  const attempts = cases.flatMap(({ attempts }) => attempts);
  const share = (holds: (attempt: (typeof attempts)[number]) => unknown) =>
    percent(attempts.filter(holds).length / attempts.length, 0);
  const within = (places: number) => share(({ componentRank }) => (componentRank ?? Infinity) <= places);
  return [share(({ right }) => right), within(1), within(3)].join(' / ');
}

/** Right components, by the fault's category and by whether the case has traces, without which a delay hardly shows. */
function byKind(cases: Cases, testbed: PublicTestbed): [kind: string, found: string][] {
  const kindOf = ({ label }: Cases[number]) =>
    `${label.category}, ${testbed.evidence(label.case_id).spans.length > 0 ? 'traces' : 'no traces'}`;
  return [...groupBy(cases, kindOf)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([kind, alike]) => [
      kind,
      `${alike.filter(({ attempts }) => attempts[0]?.componentRank === 1).length} of ${alike.length}`,
    ]);
}

try {
  const beds: Record<string, string> = { PetShop: join(scratch, 'petshop'), Nezha: join(scratch, 'nezha') };
  await importCases({
    path: join(data, 'petshop', 'low_traffic'),
    format: 'petshop',
    out: join(scratch, 'petshop'),
    seed: 'bench',
  });
  await importCases({ path: join(data, 'nezha'), format: 'nezha', out: join(scratch, 'nezha'), seed: 'bench' });
  if (simulated) beds.Simulated = simulated;
  const sizes = ['Fault cases'];
  const rows: string[][] = [];
  const nezha: string[][] = [];
  // `frequency` learns from the validation cases, which are among those scored here.
  for (const agent of [...BUILT_INS.keys()].filter((name) => name !== 'frequency')) {
    const row = [agent];
    for (const [i, [name, testbed]] of Object.entries(beds).entries()) {
      const cases = await faultCases(testbed, agent, join(scratch, `${name}-${agent}`));
      sizes[i + 1] = String(cases.length);
      row.push(shares(cases));
      if (name !== 'Nezha') continue;
      const kinds = byKind(cases, new PublicTestbed(testbed));
      nezha[0] = ['Agent', ...kinds.map(([kind]) => kind)];
      nezha.push([agent, ...kinds.map(([, found]) => found)]);
    }
    rows.push(row);
  }
  console.log(
    `Exact cause / right component / component in the top three\n${table([['Agent', ...Object.keys(beds)], sizes, ...rows])}`,
  );
  console.log(`\nRight component on Nezha\n${table(nezha)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
