import { groupBy } from '../../../contract/group-by.js';
import { percent } from '../../../contract/percent.js';
import { type Example, found, notApplicable, type Outcome, outcome } from '../findings.js';
import type { CaseProfile } from '../profile/profile-case.js';
import { similarity } from '../profile/sketch.js';
import type { Subject } from '../subject.js';

/** Separate recordings of one fault stay well under this, and a copy with a tenth of its moves changed reaches it. */
const NEAR_DUPLICATE = 0.8;

interface Twins extends Example {
  crossing: boolean;
}

function twins(a: CaseProfile, b: CaseProfile, likeness: string): Twins {
  return {
    caseId: a.label.case_id,
    detail: `in ${a.label.partition}, and ${likeness} ${b.label.case_id} in ${b.label.partition}`,
    crossing: a.label.partition !== b.label.partition,
  };
}

function findTwins(cases: readonly CaseProfile[]): Twins[] {
  const pairs: Twins[] = [];
  for (const alike of groupBy(cases, ({ components }) => components.join()).values()) {
    alike.forEach((a, i) => {
      for (const b of alike.slice(0, i)) {
        const likeness = a.sketch && b.sketch ? similarity(a.sketch, b.sketch) : 0;
        if (a.telemetrySha256 === b.telemetrySha256) pairs.push(twins(a, b, 'the same as'));
        else if (likeness >= NEAR_DUPLICATE) pairs.push(twins(a, b, `${percent(likeness, 0)} like`));
      }
    });
  }
  return pairs;
}

export function checkPartitions({ cases, labels }: Subject): Outcome {
  if (labels.length < 2) return notApplicable('There are not two cases to compare.');
  const families = groupBy(labels, ({ family }) => family);
  const split = [...families].flatMap(([family, members]) => {
    const partitions = [...new Set(members.map(({ partition }) => partition))];
    return partitions.length > 1 ? [{ detail: `${family} is in ${partitions.join(' and ')}` }] : [];
  });
  const pairs = findTwins(cases);
  const unsketched = cases.filter(({ sketch }) => !sketch).length;
  return outcome(
    `Compared ${cases.length} cases in ${families.size} families.` +
      (unsketched > 0 ? ` ${unsketched} have too few metrics to be tested for more than exact copies.` : ''),
    found('block', 'Families cross partitions.', split),
    found(
      'block',
      'Duplicate or near-duplicate evidence crosses partitions.',
      pairs.filter((pair) => pair.crossing),
    ),
    found(
      'warn',
      'A partition holds duplicate or near-duplicate evidence.',
      pairs.filter((pair) => !pair.crossing),
    ),
  );
}
