import { createRequire } from 'node:module';

interface JStat {
  normal: { inv(probability: number, mean: number, deviation: number): number };
  studentt: { inv(probability: number, degrees: number): number; cdf(t: number, degrees: number): number };
}

// jstat ships no types.
const jStat: JStat = createRequire(import.meta.url)('jstat');

export function normalQuantile(probability: number): number {
  return jStat.normal.inv(probability, 0, 1);
}

export function tQuantile(probability: number, degrees: number): number {
  return jStat.studentt.inv(probability, degrees);
}

/** The chance of a t statistic at least this far from zero, on either side. */
export function twoSidedP(t: number, degrees: number): number {
  return Math.min(1, 2 * jStat.studentt.cdf(-Math.abs(t), degrees));
}
