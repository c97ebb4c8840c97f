import { IncompleteError, InputError } from '../contract/errors.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { SUITE } from '../contract/options/versions.js';
import type { Supervision } from '../contract/progress.js';
import { unanimousCases } from '../harness/audit/checks/runs.js';
import { openWhole } from '../release/copy-testbed.js';
import { intoNewFolder, refuseInside } from '../release/new-folder.js';
import { writeSuite } from '../release/suite.js';
import { openMarkedRuns } from './marked-runs.js';

export interface SuiteOptions extends OptionsOf<typeof SUITE>, Supervision {}

export interface Suite {
  out: string;
  cases: number;
  /** The cases that every run attempted. */
  of: number;
}

/** Copies the cases that every given run passed, in every attempt, into a regression suite. */
export async function suite(options: SuiteOptions): Promise<Suite> {
  const source = openWhole(options.testbed);
  refuseInside(options.out, source.testbed);
  const { common, passed } = unanimousCases(await openMarkedRuns(options.runs, options));
  if (common === 0) throw new InputError('The runs have no case in common. Give one or more runs of one partition.');
  if (passed.length === 0)
    throw new IncompleteError(
      `None of the ${common} cases was passed in every attempt of every run, so there is no suite.`,
    );
  await intoNewFolder(options.out, (dir) => writeSuite(source, new Set(passed), dir));
  return { out: options.out, cases: passed.length, of: common };
}
