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

/** The list of the cases behind one of a run's figures. */
export function casesLink({ partition, origin }: Board, { run }: BoardRow, filter: Params = {}): string {
  return link('cases', { a: run, partition: partition === 'all' ? null : partition, origin, causes: 1, ...filter });
}

export function intervalText({ low, high }: Estimate): string {
  return low === null || high === null ? 'no interval' : `${(low * 100).toFixed(1)} to ${percent(high)}`;
}
