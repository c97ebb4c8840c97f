import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../contract/errors.js';
import { refuseAltered } from '../contract/integrity.js';
import { isOpen } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { RESCORE } from '../contract/options/versions.js';
import type { Supervision } from '../contract/progress.js';
import { readRun } from '../contract/run.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import type { Estimate } from '../harness/statistics/interval.js';
import { type CarryOver, carryOver } from '../release/carry-over.js';
import { intoNewFolder, refuseInside } from '../release/new-folder.js';
import { score } from './score.js';

export interface RescoreOptions extends OptionsOf<typeof RESCORE>, Supervision {}

export interface Rescored extends CarryOver {
  out: string;
  /** On the new release; null while cases are still to run, or where its labels are not at hand. */
  accuracy: Estimate | null;
}

/** Carries a run over to a new release. Giving `run` the same agent and this `out` then makes only what is missing. */
export async function rescore(options: RescoreOptions): Promise<Rescored> {
  const { out } = options;
  const run = readRun(options.run);
  const from = options.from ?? resolve(run.dir, run.record.testbed.path);
  const before = existsSync(from) ? new PublicTestbed(from) : undefined;
  if (before?.fingerprint !== run.record.testbed.fingerprint) {
    throw new InputError(
      `${options.run}: the testbed that it was run on is not at ${from}. Give that testbed with --from.`,
    );
  }
  const after = new PublicTestbed(options.testbed);
  refuseAltered(after, { hidden: false });
  for (const testbed of [before, after]) refuseInside(out, testbed);
  const carried = await intoNewFolder(out, (dir) => carryOver(run, before, after, dir));
  const scorable = carried.to_run.length === 0 && (isOpen(run.record.partition) || new HiddenTestbed(after).present);
  return { out, ...carried, accuracy: scorable ? (await score({ ...options, run: out })).accuracy : null };
}
