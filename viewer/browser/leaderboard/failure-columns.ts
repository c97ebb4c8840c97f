import { BLAME_NAMES, BLAMES, SIGHT_NAMES, SIGHTS } from '../../../harness/scoring/failures/kinds.js';
import type { BoardRow } from '../../boards.js';

export interface FailureColumn {
  /** The filter of the list of cases that picks out what it counts, and its value. */
  param: 'blamed' | 'sight';
  name: string;
  title: string;
  /** Nothing where the count is withheld. */
  of: (row: BoardRow) => number | undefined;
}

const COLUMNS = [
  ...BLAME_NAMES.map(
    (name): FailureColumn => ({
      param: 'blamed',
      name,
      title: BLAMES[name].title,
      of: (row) => row.failures?.blamed[name],
    }),
  ),
  ...SIGHT_NAMES.map(
    (name): FailureColumn => ({
      param: 'sight',
      name,
      title: SIGHTS[name].title,
      of: (row) => row.failures?.sight[name],
    }),
  ),
];

/** Those in which some agent has an attempt. */
export const failureColumns = (rows: BoardRow[]) => COLUMNS.filter(({ of }) => rows.some(of));
