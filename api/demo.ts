import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../contract/errors.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { DEMO } from '../contract/options/generating.js';
import type { Supervision } from '../contract/progress.js';
import { BUILT_INS } from '../harness/agents/built-in/index.js';
import type { Leaderboard } from '../harness/comparison/leaderboard.js';
import { type GenerateSummary, generate } from './generate.js';
import { leaderboard } from './leaderboard.js';
import { type ReportSummary, report } from './report.js';
import { run } from './run.js';

const USUAL_FOLDER = join('out', 'demo');

export interface DemoOptions extends OptionsOf<typeof DEMO>, Supervision {}

export interface DemoSummary {
  testbed: GenerateSummary;
  leaderboard: Leaderboard;
  report: ReportSummary;
}

/** Generates the demo testbed, runs every built-in agent on it, and writes a report. Run again, it reuses its work. */
export async function demo({ out, ...options }: DemoOptions): Promise<DemoSummary> {
  if (out !== undefined) return demoIn(out, options);
  for (let number = 1; ; number++) {
    const folder = number === 1 ? USUAL_FOLDER : `${USUAL_FOLDER}-${number}`;
    const existed = existsSync(folder);
    try {
      return await demoIn(folder, options);
    } catch (error) {
      // An earlier demo from another catalog or version is kept, since a user's own runs may point at it.
      if (!existed || !(error instanceof InputError)) throw error;
      options.onNotice?.(`${folder} cannot be reused, so the next folder is tried: ${error.message}`);
    }
  }
}

async function demoIn(
  folder: string,
  { spec = 'demo', cases, ...supervision }: Omit<DemoOptions, 'out'>,
): Promise<DemoSummary> {
  const testbed = await generate({ spec, cases, out: join(folder, 'testbed'), allowMissing: true, ...supervision });
  const runs: string[] = [];
  for (const agent of BUILT_INS.keys()) {
    const { out } = await run({
      testbed: testbed.out,
      agent,
      out: join(folder, 'runs', agent),
      signal: supervision.signal,
    });
    supervision.onProgress?.({ done: runs.push(out), total: BUILT_INS.size, what: 'Agents run' });
  }
  return {
    testbed,
    leaderboard: await leaderboard({ runs }),
    report: await report({ runs, out: join(folder, 'report'), reveal: true, ...supervision }),
  };
}
