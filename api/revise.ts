import semver from 'semver';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { REVISE } from '../contract/options/versions.js';
import type { Supervision } from '../contract/progress.js';
import { changesSchema } from '../contract/revision.js';
import { PublicTestbed } from '../contract/testbed.js';
import { YamlFile } from '../contract/yaml-file.js';
import { openRelease } from '../release/copy-testbed.js';
import { diffTestbeds, type TestbedDiff } from '../release/diff.js';
import { intoNewFolder, refuseInside } from '../release/new-folder.js';
import { addFaults } from '../release/revision/add-faults.js';
import { Draft } from '../release/revision/draft.js';
import { addCases, drawFreshTest } from '../release/revision/draws.js';
import { correctLabels, editContract, refuseIdleWeights, retireCases } from '../release/revision/edits.js';

export interface ReviseOptions extends OptionsOf<typeof REVISE>, Supervision {}

export interface Revised {
  out: string;
  diff: TestbedDiff;
  /** The least version that `freeze` will accept. */
  next_version: string;
}

/** Starts a release's next version, as a new testbed. The release is left as it is. */
export async function revise(options: ReviseOptions): Promise<Revised> {
  const { out } = options;
  const file = new YamlFile(options.changes);
  const changes = file.parse(changesSchema);
  const parent = openRelease(options.release, { whole: true });
  refuseInside(out, parent.testbed);
  await intoNewFolder(out, async (dir) => {
    const draft = new Draft(parent, dir);
    editContract(draft, changes, file);
    retireCases(draft, changes, file);
    await addFaults(draft, changes, file, options);
    correctLabels(draft, changes, file);
    await drawFreshTest(draft, changes, file, options);
    await addCases(draft, changes, file, options);
    refuseIdleWeights(draft, changes, file);
    if (draft.cases.size === 0) throw file.error(['retire'], 'these changes leave no case.');
    options.signal?.throwIfAborted();
    draft.finish();
  });
  const diff = diffTestbeds(parent.testbed, new PublicTestbed(out));
  const next_version = semver.inc(parent.manifest.versions.testbed, diff.bump === 'none' ? 'patch' : diff.bump) ?? '';
  return { out, diff, next_version };
}
