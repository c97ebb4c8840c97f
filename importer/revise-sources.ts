import { join } from 'node:path';
import type { Label } from '../contract/label.js';
import type { Destination } from './destination.js';
import type { StagedCase } from './read-recording.js';
import { readProvenance } from './review/records.js';
import { holdsTerms, mergeSources } from './terms.js';

/** What an import does to a testbed's sources. One whose cases are all read again loses its earlier terms. */
export function reviseSources(destination: Destination, earlier: Label[], staged: StagedCase[]) {
  const before = destination.existing?.testbed.benchmark.sources ?? [];
  const stagedIds = new Set(staged.map(({ id }) => id));
  const withOtherCases = new Set(
    earlier
      .filter(({ case_id }) => !stagedIds.has(case_id))
      .map(({ case_id }) => readProvenance(join(destination.dir, 'hidden'), case_id)?.source),
  );
  const sources = mergeSources([
    ...before.filter(({ name }) => withOtherCases.has(name)),
    ...staged.map(({ source }) => source),
  ]);

  function hasNewTerms({ source }: StagedCase): boolean {
    const [was, now] = [before, sources].map((list) => list.find(({ name }) => name === source.name));
    // Where terms were only given up, nothing tells which of the source's cases had them.
    return holdsTerms(was, now) ? !holdsTerms(now, was) : !holdsTerms(was, source);
  }

  const earlierIds = new Set(earlier.map(({ case_id }) => case_id));
  const restated = staged.filter((item) => earlierIds.has(item.id) && hasNewTerms(item));
  const widened = new Set(restated.map(({ source }) => source.name).filter((name) => withOtherCases.has(name)));
  return { sources, hasNewTerms, widened };
}
