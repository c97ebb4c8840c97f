import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import type { Supervision } from '../contract/progress.js';
import type { Executor, Work } from './job.js';
import { localExecutor } from './local-executors.js';

export interface Jobs<Shared, Input, Output> extends Supervision, Omit<Work, 'signal'> {
  shared: Shared;
  /** Read only as fast as results are handled. */
  inputs: Iterable<Input>;
  /** How many jobs run at once: by default one a core or, with `redis`, as many as the workers can take. */
  workers?: number | undefined;
  redis?: string | undefined;
  /** Where results are written. With `redis`, a command resumed there collects what was finished in its absence. */
  out?: string | undefined;
  /** Called once for each input, on this thread, one call at a time, in the order that jobs finish. */
  onResult(input: Input, output: Output): void | Promise<void>;
}

/** Runs a job for each input. The first error, or an abort, stops the rest and is thrown once they have ended. */
export async function runJobs<Shared, Input, Output>(jobs: Jobs<Shared, Input, Output>): Promise<void> {
  jobs.signal?.throwIfAborted();
  const inputs = jobs.inputs[Symbol.iterator]();
  let first: IteratorResult<Input> | undefined = inputs.next();
  let exhausted = first.done === true;
  if (exhausted) return;

  const stop = new AbortController();
  const { signal } = stop;
  setMaxListeners(0, signal);
  const passOnAbort = () => stop.abort(jobs.signal?.reason);
  jobs.signal?.addEventListener('abort', passOnAbort);
  const inFlight = new PQueue({ concurrency: 1 });
  let handled: Promise<void> = Promise.resolve();

  async function runNext(executor: Executor<Input, Output>): Promise<void> {
    if (signal.aborted) return;
    const { done, value: input } = first ?? inputs.next();
    first = undefined;
    exhausted = done === true;
    if (exhausted) return;
    await executor.run(input, (output) => {
      // What a job returns after an abort may only describe the abort, so it is not a result.
      signal.throwIfAborted();
      handled = handled.then(() => jobs.onResult(input, output));
      return handled;
    });
  }

  try {
    const executor = await executorFor(jobs, signal, inFlight);
    while (!exhausted && !signal.aborted) {
      inFlight.add(() => runNext(executor).catch((error) => stop.abort(error)));
      await inFlight.onEmpty();
    }
    await inFlight.onIdle();
    await executor.close();
    signal.throwIfAborted();
  } finally {
    jobs.signal?.removeEventListener('abort', passOnAbort);
    inputs.return?.();
  }
}

/** Where it can, one job waits behind each running one, so that no core idles while a result is being written. */
async function executorFor<Shared, Input, Output>(
  jobs: Jobs<Shared, Input, Output>,
  signal: AbortSignal,
  inFlight: PQueue,
): Promise<Executor<Input, Output>> {
  if (jobs.redis !== undefined) {
    const { Coordinator } = await import('./redis/coordinator.js');
    return Coordinator.open(jobs.redis, { ...jobs, signal }, (slots) => {
      inFlight.concurrency = Math.max(1, Math.min(slots * 2, jobs.workers ?? Number.POSITIVE_INFINITY));
    });
  }
  const workers = jobs.workers ?? availableParallelism();
  inFlight.concurrency = jobs.inProcess ? workers : workers * 2;
  return localExecutor({ ...jobs, workers, signal });
}
