import { InputError } from '../../contract/errors.js';
import type { Family, Generation, Slot } from '../../contract/generation.js';
import type { Spec } from '../../contract/spec.js';
import { Dice, deriveKey } from '../dice.js';
import { deal, fillEvenly } from './apportion.js';
import { capacityOf, type Stratum, strataOf } from './strata.js';

export interface Plan {
  /** In the order of their ids, which tells nothing. */
  slots: Slot[];
  /** What the spec asks for and cannot have. */
  remarks: string[];
}

/** Slots that share their families, and so their partition. No family is in two groups. */
interface Group extends Pick<Slot, 'fault' | 'loud' | 'families' | 'share' | 'pool' | 'weight'> {
  size: number;
}

/** The spec asks for more cases of a category than its families can give. */
export class ShortfallError extends InputError {}

/** Fixes every case's category, fault, difficulty, partition and possible families, from the seed alone. */
export function planCases({
  seed,
  spec,
  catalog,
  excluded_families,
}: Pick<Generation, 'seed' | 'spec' | 'catalog' | 'excluded_families'>): Plan {
  const excluded = new Set(excluded_families);
  const shuffledWeights = Object.fromEntries(new Dice(seed, 'categories').shuffled(Object.entries(spec.categories)));
  const dealt = deal(new Array<number>(spec.cases).fill(1), shuffledWeights);
  const remarks: string[] = [];
  const slots = Object.keys(spec.categories).flatMap((category) => {
    const count = dealt.filter((name) => name === category).length;
    const dice = new Dice(seed, `category/${category}`);
    const strata = dice.shuffled(strataOf(category, spec, catalog, excluded));
    const capacity = capacityOf(strata, spec);
    if (count > capacity) {
      throw new ShortfallError(
        `${spec.cases} cases need ${count} in the category "${category}", and the catalog can fill ${capacity} with cases_per_family ${spec.cases_per_family}. ` +
          'Ask for fewer, raise cases_per_family, or add systems. "faultbed systems check" says why a fault has no target.',
      );
    }
    for (const { fault } of strata.filter((stratum) => stratum.fault && capacityOf([stratum], spec) === 0)) {
      const used = excluded_families.some((family) => family.endsWith(`/${fault}`));
      const reason = used ? 'its families are all excluded' : 'it has no target. "faultbed systems check" says why';
      remarks.push(`The fault "${fault}" is never drawn: ${reason}.`);
    }
    const groups = groupsOf(strata, count, spec, dice);
    const partitions = deal(
      groups.map(({ size }) => size),
      spec.split,
    );
    const missing = Object.entries(spec.split).filter(
      ([name, weight]) => weight > 0 && !partitions.some((got) => got === name),
    );
    if (missing.length > 0) {
      const reason =
        count < Object.keys(spec.split).length
          ? `${count} of the ${spec.cases} cases`
          : `too few families (${groups.length})`;
      remarks.push(
        `The category "${category}" cannot be in ${missing.map(([name]) => name).join(' or ')}: it has ${reason}.`,
      );
    }
    const members = groups.flatMap(({ size, ...group }, i) =>
      Array.from({ length: size }, () => ({ ...group, partition: partitions[i] ?? 'test' })),
    );
    return withDifficulties(members, spec, dice).map((slot, i) => ({
      case_id: deriveKey(seed, `id/${category}/${i}`).slice(0, 16),
      key: deriveKey(seed, `case/${category}/${i}`),
      category,
      ...slot,
    }));
  });
  return { slots: slots.sort((a, b) => (a.case_id < b.case_id ? -1 : 1)), remarks };
}

function groupsOf(strata: Stratum[], count: number, spec: Spec, dice: Dice): Group[] {
  const namedRoom = strata.map(({ pool }) => pool.length * spec.cases_per_family);
  const totals = fillEvenly(
    count,
    strata.map((stratum) => capacityOf([stratum], spec)),
  );
  const named = fillEvenly(
    Math.round(count * (1 - spec.systems.generated_share)),
    totals.map((total, i) => Math.min(total, namedRoom[i] ?? 0)),
  );
  // Strata are shuffled, so a remainder favours none. Only where one runs out of families is the selection unequal.
  const drawn = totals.filter((total) => total > 0);
  const unequal = Math.max(...drawn) - Math.min(...drawn) > 1;
  return strata.flatMap(({ fault, loud, pool }, i) => {
    const [total, namedCount] = [totals[i] ?? 0, named[i] ?? 0];
    const common = { fault, loud, pool: pool.length, weight: unequal ? count / drawn.length / total : 1 };
    const expected = unequal ? total / count : 1 / strata.filter((stratum) => capacityOf([stratum], spec) > 0).length;
    const hands = Math.min(namedCount, pool.length);
    const families = dice.shuffled(pool);
    const hand = (place: number): Family[] => families.filter((_, j) => j % hands === place);
    return [
      ...fillEvenly(namedCount, new Array<number>(hands).fill(namedCount)).map((size, place) => ({
        ...common,
        size,
        families: hand(place),
        share: (expected * namedCount) / total,
      })),
      ...Array.from({ length: total - namedCount }, () => ({
        ...common,
        size: 1,
        families: [],
        share: (expected * (total - namedCount)) / total,
      })),
    ];
  });
}

/**
 * Balances difficulty over partitions and faults. A quiet case with no fault is easy, since every harder case has
 * loud decoys, and a mix found only without a fault would give the answer away.
 */
function withDifficulties<T extends Pick<Slot, 'fault' | 'loud' | 'partition'>>(
  members: T[],
  spec: Spec,
  dice: Dice,
): (T & Pick<Slot, 'difficulty'>)[] {
  const trait = ({ partition, fault }: T) => `${partition} ${fault}`;
  const isQuiet = ({ fault, loud }: T) => fault === null && !loud;
  const ordered = dice
    .shuffled(members.filter((member) => !isQuiet(member)))
    .sort((a, b) => (trait(a) < trait(b) ? -1 : Number(trait(a) > trait(b))));
  const { medium = 0, hard = 0 } = spec.difficulty;
  const weights = ordered[0]?.loud && !spec.depth && medium + hard > 0 ? { medium, hard } : spec.difficulty;
  const difficulties = deal<Slot['difficulty']>(
    ordered.map(() => 1),
    weights,
  );
  return [...ordered, ...members.filter(isQuiet)].map((member, i) => ({
    ...member,
    difficulty: difficulties[i] ?? 'easy',
  }));
}
