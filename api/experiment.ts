import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../contract/errors.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { EXPERIMENT } from '../contract/options/running.js';
import type { Supervision } from '../contract/progress.js';
import { readRun } from '../contract/run.js';
import { PublicTestbed } from '../contract/testbed.js';
import type { Comparison } from '../harness/comparison/compare.js';
import { interleave } from '../harness/comparison/interleave.js';
import { readGate } from '../harness/comparison/read-gate.js';
import { actsOnce } from '../harness/live/choose-live.js';
import { driveRuns } from '../harness/running/drive-runs.js';
import { type OpenRun, openRun } from '../harness/running/open-run.js';
import { compare } from './compare.js';

const ARMS = ['reference', 'changed'] as const;

export interface ExperimentOptions extends OptionsOf<typeof EXPERIMENT>, Supervision {}

/** Runs two agents on the same cases, interleaved at random, and compares them. It resumes as `run` does. */
export async function experiment({ reference, changed, ...options }: ExperimentOptions): Promise<Comparison> {
  const agents = { reference, changed };
  if (ARMS.some((arm) => 'answers' in agents[arm] && agents[arm].answers !== undefined)) {
    throw new InputError(
      'Answers made elsewhere cannot be interleaved. Store them with "faultbed run", and use "faultbed compare".',
    );
  }
  // A wrong gate should not come to light only after the agents have been paid for.
  readGate(options.gate, new PublicTestbed(options.testbed));
  const id = earlierId(options.out) ?? randomUUID();
  // Both arms must be under one protocol.
  const actOnce = options.actOnce || (options.live && ARMS.some((arm) => actsOnce(agents[arm])));
  const arms: OpenRun[] = [];
  try {
    for (const arm of ARMS) {
      const settings = { ...options, ...agents[arm], actOnce, out: join(options.out, arm) };
      arms.push(await openRun(settings, [options.out], { experiment: { id, arm } }));
    }
    await driveRuns(interleave(arms, options.seed ?? id), options);
  } finally {
    for (const { folder } of arms) folder.close();
  }
  return compare({ ...options, a: join(options.out, 'reference'), b: join(options.out, 'changed') });
}

function earlierId(out: string): string | undefined {
  if (!existsSync(out)) return undefined;
  const foreign = new InputError(
    `${out} holds something that is not an experiment. Choose a new or empty folder for --out.`,
  );
  if (!statSync(out).isDirectory()) throw foreign;
  const begun = ARMS.filter((arm) => existsSync(join(out, arm, 'run.json'))).map(
    (arm) => readRun(join(out, arm)).record,
  );
  const strangers = readdirSync(out).filter((name) => !ARMS.some((arm) => arm === name));
  if (begun.some((record) => !record.experiment) || (begun.length === 0 && strangers.length > 0)) throw foreign;
  return begun[0]?.experiment?.id;
}
