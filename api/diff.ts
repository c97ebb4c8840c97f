import { refuseAltered } from '../contract/integrity.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { DIFF } from '../contract/options/versions.js';
import { PublicTestbed } from '../contract/testbed.js';
import { diffTestbeds, type TestbedDiff } from '../release/diff.js';

export interface DiffOptions extends OptionsOf<typeof DIFF> {}

/** Lists what changed between two versions of a testbed, and the bump that it needs. */
export async function diff(options: DiffOptions): Promise<TestbedDiff> {
  const [before, after] = [new PublicTestbed(options.old), new PublicTestbed(options.new)];
  // Cases are compared by the digests in the index, which an altered release may not match.
  for (const testbed of [before, after]) refuseAltered(testbed, { hidden: true });
  return diffTestbeds(before, after);
}
