import { quantile } from '../../contract/averages.js';
import type { Testbeds } from './testbeds.js';

/** One measured figure beside its target. */
export interface Figure {
  work: string;
  measured: string;
  target: string;
  met: boolean;
  /** What the figure was made from. */
  basis: string;
}

export type Row = (testbeds: Testbeds) => Figure[] | Promise<Figure[]>;

export const times = (ratio: number) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;
export const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;

type Measurement = () => number | Promise<number>;

/** The median of each of two measurements. They take turns, so that a busy spell falls on both alike. */
export async function sideBySide(rounds: number, first: Measurement, second: Measurement): Promise<[number, number]> {
  const [firsts, seconds]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    firsts.push(await first());
    seconds.push(await second());
  }
  return [quantile(firsts, 0.5), quantile(seconds, 0.5)];
}
