import type { Estimate } from '../../../harness/statistics/interval.js';
import type { Board, BoardRow } from '../../boards.js';
import { percent } from '../format.js';
import { link, type Params } from '../route.js';

export interface NamedRow extends BoardRow {
  name: string;
}

export interface BoardProps {
  board: Board;
  rows: NamedRow[];
}

/** The list of the cases behind one of a run's figures. There is none for secret cases, or for a figure of zero. */
export function casesLink(
  { partition, origin }: Board,
  { run, listed }: BoardRow,
  filter: Params = {},
  figure: number | null = 1,
): string | undefined {
  if (!listed || !figure) return undefined;
  return link('cases', { a: run, partition: partition === 'all' ? null : partition, origin, causes: 1, ...filter });
}

export function intervalText({ low, high }: Estimate): string {
  return low === null || high === null ? 'no interval' : `${(low * 100).toFixed(1)} to ${percent(high)}`;
}
