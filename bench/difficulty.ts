// How hard the cases are: the three heuristics, the trace rule and the investigator on a testbed, and its yield.
//   node dist/bench/difficulty.js [TESTBED]
// With no testbed, `standard` is generated on a fresh random seed. It exits with 1 if a target is missed.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generate, run } from '../api/index.js';
import { openMarkedRun } from '../api/marked-runs.js';
import { supervision } from '../cli/terminal.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import type { MarkedRun } from '../harness/scoring/marks.js';
import { accuracyTable, accuracyTargets, HEURISTICS } from './difficulty/accuracy.js';
import { isMet, targetsTable } from './difficulty/targets.js';
import { yieldTable, yieldTargets } from './difficulty/yield.js';

const [given] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'faultbed-bench-'));
const watching = supervision();

try {
  const testbed = given ?? join(scratch, 'testbed');
  if (!given) await generate({ spec: 'standard', out: testbed, ...watching });
  const runs = new Map<string, MarkedRun>();
  for (const agent of [...HEURISTICS, 'trace-rule', 'investigator']) {
    const out = join(scratch, agent);
    await run({ testbed, agent, out, ...watching });
    runs.set(agent, await openMarkedRun(out, watching));
  }
  const hidden = new HiddenTestbed(new PublicTestbed(testbed));
  const draws = { kept: hidden.labels(), rejected: hidden.rejections() };
  const targets = [...accuracyTargets(runs), ...yieldTargets(draws)];
  console.log([accuracyTable(runs), yieldTable(draws), targetsTable(targets)].join('\n\n'));
  process.exitCode = targets.every(isMet) ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
