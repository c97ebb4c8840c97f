import { join } from 'node:path';
import { InputError } from '../contract/errors.js';
import type { Partition } from '../contract/label.js';
import { isOpen } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { BRIDGE } from '../contract/options/versions.js';
import type { Supervision } from '../contract/progress.js';
import { PublicTestbed } from '../contract/testbed.js';
import { BUILT_INS } from '../harness/agents/built-in/index.js';
import { type BridgeRow, bridgeRow, limitsOf, reversals } from '../harness/audit/bridge.js';
import { openWhole } from '../release/copy-testbed.js';
import { diffTestbeds, type TestbedDiff } from '../release/diff.js';
import { refuseInside } from '../release/new-folder.js';
import { withScratch } from './audit.js';
import { openMarkedRun } from './marked-runs.js';
import { run } from './run.js';

export interface BridgeOptions extends OptionsOf<typeof BRIDGE>, Supervision {}

export interface Bridge {
  partition: Partition;
  diff: TestbedDiff;
  shared_cases: number;
  agents: BridgeRow[];
  reversals: [string, string][];
  limits: string[];
}

/** Scores the same agents on two releases, and on the old one again to show how far they drift by themselves. */
export async function bridge(options: BridgeOptions): Promise<Bridge> {
  const { partition = 'test', out, workers, signal, onProgress, onNotice } = options;
  const agents = options.agents?.length ? options.agents : Array.from(BUILT_INS.keys(), (agent) => ({ agent }));
  if (out === undefined && !agents.every(({ agent = '' }) => BUILT_INS.has(agent))) {
    throw new InputError('Give --out, a folder for the runs, so that no attempt of your own agent is paid for twice.');
  }
  const open = (path: string) => (isOpen(partition) ? new PublicTestbed(path) : openWhole(path).testbed);
  const [before, after] = [open(options.old), open(options.new)];
  for (const testbed of [before, after]) {
    if (out !== undefined) refuseInside(out, testbed);
    if (!testbed.index.some((row) => row.partition === partition)) {
      throw new InputError(
        `${testbed.publicDir} has no ${partition} cases. Give a --partition that both releases have.`,
      );
    }
  }
  const rows: BridgeRow[] = [];
  await withScratch(async (scratch) => {
    for (const [i, agent] of agents.entries()) {
      const runOn = async (testbed: string, name: string) => {
        const dir = join(out ?? scratch, `agent-${i + 1}`, name);
        await run({ workers, signal, onProgress, onNotice, ...agent, testbed, partition, out: dir });
        return openMarkedRun(dir, { testbed, onNotice });
      };
      // The two runs on the old release stand either side of the other, so drift during the sitting shows.
      rows.push(
        bridgeRow(
          await runOn(options.old, 'old'),
          await runOn(options.new, 'new'),
          await runOn(options.old, 'old-again'),
        ),
      );
    }
  });
  const oldDigests = new Set(before.index.flatMap((row) => (row.partition === partition ? [row.sha256] : [])));
  const shared_cases = after.index.filter((row) => row.partition === partition && oldDigests.has(row.sha256)).length;
  return {
    partition,
    diff: diffTestbeds(before, after),
    shared_cases,
    agents: rows,
    reversals: reversals(rows),
    limits: limitsOf(rows, shared_cases),
  };
}
