import { isOpen, type Label, type Partition } from '../contract/label.js';

/** The fewest secret cases that a published figure may describe. */
export const MIN_SECRET_CASES = 5;

/** Decides what a site may say. Everything that depends on a label passes through here. */
export class Disclosure {
  constructor(readonly reveal: boolean) {}

  /** Whether a case's label may be shown. Answers go with it, since a good agent's answers are the labels. */
  opens({ partition }: { partition: Partition }): boolean {
    return this.reveal || isOpen(partition);
  }

  /** A holdout's evidence is as secret as its labels. */
  lists({ partition }: { partition: Partition }): boolean {
    return this.reveal || partition !== 'holdout';
  }

  secretCount(labels: readonly Label[]): number {
    return labels.filter((label) => !this.opens(label)).length;
  }

  /** A figure over a few secret cases is nearly a mark on each. */
  allowsFigure(secretCases: number): boolean {
    return secretCases === 0 || secretCases >= MIN_SECRET_CASES;
  }

  /** A slice must also leave enough secret cases outside it, or its name would be their label. */
  allowsSlice(secretInside: number, secretInAll: number): boolean {
    return Math.min(secretInside, secretInAll - secretInside) >= MIN_SECRET_CASES;
  }
}
