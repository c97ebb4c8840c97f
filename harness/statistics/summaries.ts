import { mean, sum } from '../../contract/averages.js';
import { groupBy } from '../../contract/group-by.js';

/** The sample variance, with n − 1. */
export function variance(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** Of the values themselves, not of a population that they sample. */
export function standardDeviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

/** The most frequent value; of several, the one that came first. */
export function commonest<T>(values: readonly T[]): T | undefined {
  return [...groupBy(values, (value) => value)].sort((a, b) => b[1].length - a[1].length)[0]?.[0];
}
