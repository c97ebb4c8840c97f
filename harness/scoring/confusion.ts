import { groupBy } from '../../contract/group-by.js';
import { NO_FAULT, splitCause } from '../../contract/task.js';
import type { MarkedAttempt, MarkedCase } from './marks.js';

const NO_ANSWER = '(no answer)';

export interface ConfusionCell {
  truth: string;
  answered: string;
  attempts: number;
  /** How many of them were exact matches. On the diagonal, the rest blamed another component or fault. */
  right: number;
}

export type ConfusionLevel = 'category' | 'fault';

/** The cell that an attempt falls in. A cause that names only a component stands for itself. */
export function confusionOf(
  marked: MarkedCase,
  { result }: MarkedAttempt,
  level: ConfusionLevel,
): { truth: string; answered: string } {
  const kindOf = (cause: string) => {
    const { fault } = splitCause(cause, marked.faults);
    if (cause === NO_FAULT || fault === null) return cause;
    return level === 'fault' ? fault : (marked.faults.find(({ id }) => id === fault)?.category ?? fault);
  };
  const answered = result.status === 'answered' && result.cause_id !== null ? kindOf(result.cause_id) : NO_ANSWER;
  return { truth: kindOf(marked.label.cause_id), answered };
}

/** The cells that hold an attempt, fullest first. */
export function confusionTable(cases: readonly MarkedCase[], level: ConfusionLevel): ConfusionCell[] {
  const placed = cases.flatMap((marked) =>
    marked.attempts.map((attempt) => ({ ...confusionOf(marked, attempt, level), right: attempt.right })),
  );
  return [...groupBy(placed, ({ truth, answered }) => `${truth}\n${answered}`)]
    .sort(([keyA, a], [keyB, b]) => b.length - a.length || (keyA < keyB ? -1 : 1))
    .map(([, members]) => ({
      truth: members[0].truth,
      answered: members[0].answered,
      attempts: members.length,
      right: members.filter(({ right }) => right).length,
    }));
}
