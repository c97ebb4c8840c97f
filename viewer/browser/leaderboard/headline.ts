import type { Estimate } from '../../../harness/statistics/interval.js';
import type { Board, BoardRow } from '../../boards.js';
import { casesLink } from './board.js';

/** The figure that a board is ranked by. */
export interface Headline {
  title: string;
  /** Its name within a sentence. */
  noun: string;
  of: (row: BoardRow) => Estimate;
  /** It runs from this to 1. */
  least: number;
  /** What an agent that does nothing gets, and what one that guesses does. */
  idle: { name: string; share: number | null };
  chance: number | null;
  /** The list of the cases behind it. */
  cases: (row: BoardRow) => string | undefined;
}

export function headlineOf(board: Board): Headline {
  if (board.protocol.live) {
    const of = ({ score }: BoardRow) => score.harm_avoided ?? { estimate: null, low: null, high: null };
    return {
      title: 'Harm avoided',
      noun: 'harm avoided',
      of,
      least: -1,
      idle: { name: 'doing nothing', share: 0 },
      chance: null,
      cases: (row) => casesLink(board, row, { outcome: 'live' }, Number(of(row).estimate !== null)),
    };
  }
  return {
    title: 'Exact cause',
    noun: 'accuracy',
    of: ({ score }) => score.accuracy,
    least: 0,
    idle: { name: 'always “none”', share: board.floors.do_nothing },
    chance: board.floors.chance,
    cases: (row) => casesLink(board, row, { outcome: 'right' }, row.score.accuracy.estimate),
  };
}
