// The built-in agents on PetShop and Nezha, beside a simulated testbed.
//   node dist/bench/public-sets.js DATA [SIMULATED_TESTBED]
// DATA holds petshop/low_traffic and nezha.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { importCases, run } from '../api/index.js';
import { openMarkedRun } from '../api/marked-runs.js';
import { table } from '../cli/terminal.js';
import { percent } from '../contract/percent.js';
import { BUILT_INS } from '../harness/agents/built-in/index.js';

const [data, simulated] = process.argv.slice(2);
if (!data) throw new Error('Give the folder of the public data.');
const scratch = mkdtempSync(join(tmpdir(), 'faultbed-bench-'));

/** Plain shares of the fault cases, as papers give them: exact cause, right component, component in the top three. */
async function shares(testbed: string, agent: string, out: string): Promise<{ cases: number; text: string }> {
  await run({ testbed, agent, partition: 'all', out });
  const { cases } = await openMarkedRun(out, {});
  const attempts = cases.filter(({ label }) => label.component !== null).flatMap(({ attempts }) => attempts);
  const share = (holds: (attempt: (typeof attempts)[number]) => unknown) =>
    percent(attempts.filter(holds).length / attempts.length, 0);
  const within = (places: number) => share(({ componentRank }) => (componentRank ?? Infinity) <= places);
  return { cases: attempts.length, text: [share(({ right }) => right), within(1), within(3)].join(' / ') };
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
  // `frequency` learns from the validation cases, which are among those scored here.
  for (const agent of [...BUILT_INS.keys()].filter((name) => name !== 'frequency')) {
    const row = [agent];
    for (const [i, [name, testbed]] of Object.entries(beds).entries()) {
      const { cases, text } = await shares(testbed, agent, join(scratch, `${name}-${agent}`));
      sizes[i + 1] = String(cases);
      row.push(text);
    }
    rows.push(row);
  }
  console.log(
    `Exact cause / right component / component in the top three\n${table([['Agent', ...Object.keys(beds)], sizes, ...rows])}`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
