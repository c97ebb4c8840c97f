import { InputError } from '../contract/errors.js';
import { refuseAltered } from '../contract/integrity.js';
import { isOpen } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { SITE } from '../contract/options/viewing.js';
import type { Supervision } from '../contract/progress.js';
import type { StoredRun } from '../contract/run.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import { Disclosure } from '../viewer/disclosure.js';
import type { SiteSource } from '../viewer/site.js';
import { leaderboardOf } from './leaderboard.js';
import { openMarkedRuns, refuseAnotherTestbed } from './marked-runs.js';

export interface SiteOptions extends OptionsOf<typeof SITE>, Supervision {}

/** Joins a testbed and its runs for `report` and `view`. A run whose labels are not at hand is kept, unmarked. */
export async function openSiteSource(path: string, runs: StoredRun[], options: SiteOptions): Promise<SiteSource> {
  const testbed = new PublicTestbed(path);
  const hidden = new HiddenTestbed(testbed);
  for (const run of runs) {
    refuseAnotherTestbed(run, testbed);
    const twin = runs.find(({ record }) => record.id === run.record.id);
    if (twin && twin !== run) throw new InputError(`${twin.dir} and ${run.dir} are the same run. Give it once.`);
  }
  const labels = hidden.present ? hidden.labels() : testbed.validationLabels();
  const scorable = runs.filter(({ record }) => labels.length >= testbed.index.length || isOpen(record.partition));
  if (scorable.length === 0) refuseAltered(testbed, { hidden: true });
  const marked = await openMarkedRuns(scorable, { ...options, testbed: path });
  const disclosure = new Disclosure(options.reveal ?? false);
  return {
    testbed,
    labels,
    index: testbed.index.filter((row) => disclosure.lists(row)),
    runs: runs.map((run) => ({ run, marked: marked[scorable.indexOf(run)] })),
    disclosure,
    rank: leaderboardOf,
  };
}
