import type { Citation } from '../../../../contract/answer.js';

/** Something that went wrong in one component itself, and is not just passed on by what it calls. */
export interface Clue {
  component: string;
  /** What moved. The fault is named from it. */
  metric: string;
  /** About 1 where something tripled, and `DECISIVE` where a resource went from idle to full. */
  score: number;
  sentence: string;
  citation: Citation;
}

export const DECISIVE = 4;

export const rounded = (value: number) => Number(value.toPrecision(3));
