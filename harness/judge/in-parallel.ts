import PQueue from 'p-queue';
import { IncompleteError } from '../../contract/errors.js';
import { AttemptFailure } from '../agents/agent.js';
import type { JudgeChoice } from './grade.js';

const DEFAULT_WORKERS = 4;

/** Puts each item to a judge or a mapper. After a failure no more begin, and those under way finish, since they are paid for. */
export async function inParallel<T>(
  items: readonly T[],
  what: string,
  choice: Omit<JudgeChoice, 'model'>,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const queue = new PQueue({ concurrency: choice.workers ?? DEFAULT_WORKERS });
  const failures: unknown[] = [];
  let done = 0;
  const attempt = async (item: T) => {
    if (failures.length > 0) return;
    try {
      await work(item);
      choice.onProgress?.({ done: ++done, total: items.length, what });
    } catch (error) {
      failures.push(error);
    }
  };
  await queue.addAll(items.map((item) => () => attempt(item)));
  choice.signal?.throwIfAborted();
  const [failure] = failures;
  if (failure instanceof AttemptFailure)
    throw new IncompleteError(`The model did not answer: ${failure.message}\nRun the same command again to go on.`);
  if (failures.length > 0) throw failure;
}
