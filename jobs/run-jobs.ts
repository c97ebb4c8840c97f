import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import type { Supervision } from '../contract/progress.js';
import type { Executor } from './job.js';
import { localExecutor } from './local-executors.js';

export interface Jobs<Shared, Input, Output> extends Supervision {
  /** A path under `dist/`, whose default export is a `Job`. */
  module: string;
  /** What every job needs. It is sent to each thread or worker once. */
  shared: Shared;
  /** Read only as fast as results are handled. */
  inputs: Iterable<Input>;
  workers?: number | undefined;
  redis?: string | undefined;
  inProcess?: boolean | undefined;
  /** Called once for each input, on this thread, one call at a time, in the order that jobs finish. */
  onResult(input: Input, output: Output): void | Promise<void>;
}

/** Runs a job for each input. The first error, or an abort, stops the rest and is thrown once they have ended. */
export async function runJobs<Shared, Input, Output>(jobs: Jobs<Shared, Input, Output>): Promise<void> {
  jobs.signal?.throwIfAborted();
  const inputs = jobs.inputs[Symbol.iterator]();
  let next: IteratorResult<Input> | undefined = inputs.next();
  if (next.done) return;

  const stop = new AbortController();
  const { signal } = stop;
  setMaxListeners(0, signal);
  const passOnAbort = () => stop.abort(jobs.signal?.reason);
  jobs.signal?.addEventListener('abort', passOnAbort);
  let handled: Promise<void> = Promise.resolve();

  async function lane(executor: Executor<Input, Output>): Promise<void> {
    while (!signal.aborted) {
      const { done, value: input } = next ?? inputs.next();
      next = undefined;
      if (done) return;
      const output = await executor.run(input);
      // What a job returns after an abort may only describe the abort, so it is not a result.
      if (signal.aborted) return;
      handled = handled.then(() => jobs.onResult(input, output));
      await handled;
    }
  }

  try {
    const executor = await executorFor(jobs, signal);
    await Promise.all(
      Array.from({ length: executor.capacity }, () => lane(executor).catch((error) => stop.abort(error))),
    );
    await executor.close();
    signal.throwIfAborted();
  } finally {
    jobs.signal?.removeEventListener('abort', passOnAbort);
    inputs.return?.();
  }
}

function executorFor<Shared, Input, Output>(
  { module, shared, inProcess, workers = availableParallelism() }: Jobs<Shared, Input, Output>,
  signal: AbortSignal,
): Promise<Executor<Input, Output>> {
  return localExecutor({ module, shared, inProcess, workers, signal });
}
