import type { Label, Partition } from '../contract/label.js';
import type { CaseFacts } from './source.js';

/**
 * A partition for each family. One that the testbed has stays where it is. Otherwise the source's word holds, and
 * test wins if the source puts a family on both sides. Of the rest, a third of each category goes to validation.
 */
export function splitFamilies(
  cases: CaseFacts[],
  existing: Label[],
  lotOf: (family: string) => string,
): Map<string, Partition> {
  const partitions = new Map(existing.map(({ family, partition }) => [family, partition]));
  for (const { family, partition } of cases.toSorted(
    (a, b) => Number(b.partition === 'test') - Number(a.partition === 'test'),
  )) {
    if (partition && !partitions.has(family)) partitions.set(family, partition);
  }
  for (const category of new Set(cases.map((facts) => facts.category))) {
    const open = cases.filter((facts) => facts.category === category && !partitions.has(facts.family));
    const families = [...new Set(open.map(({ family }) => family))].sort((a, b) => (lotOf(a) < lotOf(b) ? -1 : 1));
    for (const [i, family] of families.entries()) {
      partitions.set(family, i < Math.round(families.length / 3) ? 'validation' : 'test');
    }
  }
  return partitions;
}
