import { sum } from '../../contract/averages.js';
import { groupBy } from '../../contract/group-by.js';

/** One case's value, already averaged over its repeats. */
export interface Observation {
  category: string;
  family: string;
  /** The design weight within the category. */
  weight: number;
  value: number;
  attempts: number;
}

export interface Family {
  /** Its share of its category's design weight. */
  share: number;
  mean: number;
  cases: Observation[];
}

export interface Stratum {
  category: string;
  /** Its share of the whole. Categories with no case give theirs to the others. */
  share: number;
  mean: number;
  families: Family[];
}

/** Cases within families within categories, in a fixed order, so that no result depends on the order of a file. */
export type Sample = Stratum[];

export function stratify(observations: readonly Observation[], categoryWeights: Record<string, number>): Sample {
  const inOrder = (cases: readonly Observation[], key: 'category' | 'family') =>
    [...groupBy(cases, (one) => one[key])].sort(([a], [b]) => (a < b ? -1 : 1));
  const weightOf = (cases: Observation[]) => sum(cases.map(({ weight }) => weight));
  const meanOf = (cases: Observation[]) => sum(cases.map(({ weight, value }) => weight * value)) / weightOf(cases);
  const categories = inOrder(observations, 'category');
  const total = sum(categories.map(([category]) => categoryWeights[category] ?? 1));
  return categories.map(([category, cases]) => {
    const weight = weightOf(cases);
    return {
      category,
      share: (categoryWeights[category] ?? 1) / total,
      mean: meanOf(cases),
      families: inOrder(cases, 'family').map(([, kin]) => ({
        share: weightOf(kin) / weight,
        mean: meanOf(kin),
        cases: kin,
      })),
    };
  });
}

export function sampleMean(sample: Sample): number {
  // Dividing by the shares' sum, which is 1 but for rounding, makes a perfect score exactly 1.
  return sum(sample.map(({ share, mean }) => share * mean)) / sum(sample.map(({ share }) => share));
}

/** Each case with its share of the whole mean. */
export function caseShares(sample: Sample): { observation: Observation; share: number }[] {
  return sample.flatMap((stratum) =>
    stratum.families.flatMap(({ share, cases }) => {
      const weight = sum(cases.map((one) => one.weight));
      return cases.map((observation) => ({
        observation,
        share: (stratum.share * share * observation.weight) / weight,
      }));
    }),
  );
}

export interface Spread {
  /** The variance of the mean: Σ w²s²/f where weights within a category are equal. */
  variance: number;
  /** The number of equally weighted families that would be as precise: F in a balanced design. */
  families: number;
  /** F − categories in a balanced design, and fewer as the weights grow unequal. 0 if no category has two families. */
  degrees: number;
}

/** `loneVariance` stands in for the variance within a category of one family, which cannot be measured. */
export function spreadOf(sample: Sample, loneVariance: number): Spread {
  const parts = sample.map(({ share, mean, families }) => {
    const f = families.length;
    const concentration = sum(families.map((family) => family.share ** 2));
    // The jackknife: how far the mean moves without each family. Plain residuals understate the heavy ones.
    const scatter = sum(families.map((family) => ((family.share * (family.mean - mean)) / (1 - family.share)) ** 2));
    return {
      variance: share ** 2 * (f > 1 ? (scatter * (f - 1)) / f : loneVariance),
      influence: share ** 2 * concentration,
      degrees: (f - 1) / (f * concentration),
    };
  });
  // Satterthwaite's rule, on the design's weights and not on the outcomes, which are too few to trust with it.
  const measured = parts.filter(({ degrees }) => degrees > 0);
  const pooled =
    sum(measured.map(({ influence }) => influence)) ** 2 /
    sum(measured.map(({ influence, degrees }) => influence ** 2 / degrees));
  return {
    variance: sum(parts.map((part) => part.variance)),
    families: 1 / sum(parts.map(({ influence }) => influence)),
    degrees: measured.length > 0 ? Math.max(1, pooled) : 0,
  };
}
