import { mean, sum } from '../../contract/averages.js';

/** How often two raters agree, and Cohen's κ: how much of the way from chance to perfect agreement that is. */
export function agreementOf<T>(pairs: readonly (readonly [T, T])[]): {
  agreement: number | null;
  kappa: number | null;
} {
  if (pairs.length === 0) return { agreement: null, kappa: null };
  const agreement = mean(pairs.map(([a, b]) => Number(a === b)));
  const share = (rater: 0 | 1, rating: T) => mean(pairs.map((pair) => Number(pair[rater] === rating)));
  const chance = sum([...new Set(pairs.flat() as T[])].map((rating) => share(0, rating) * share(1, rating)));
  return { agreement, kappa: chance === 1 ? null : (agreement - chance) / (1 - chance) };
}
