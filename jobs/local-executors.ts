import { IncompleteError } from '../contract/errors.js';
import { type Executor, loadJob, outputOf, type Work } from './job.js';

export interface LocalWork extends Work {
  workers: number;
}

export function localExecutor<Input, Output>(work: LocalWork): Promise<Executor<Input, Output>> {
  return work.inProcess ? mainThread(work) : threadPool(work);
}

async function mainThread<Input, Output>(work: LocalWork): Promise<Executor<Input, Output>> {
  const job = await loadJob<unknown, Input, Output>(work.module);
  return {
    async run(input, handle) {
      // Jobs that never wait would otherwise keep Ctrl-C from being noticed.
      await new Promise(setImmediate);
      work.signal.throwIfAborted();
      await handle(await job(input, work.shared, work.signal));
    },
    close: async () => job.release?.(work.shared),
  };
}

async function threadPool<Input, Output>(work: LocalWork): Promise<Executor<Input, Output>> {
  const { startThreads } = await import('./threads.js');
  const pool = startThreads<Input, Output>('jobs/thread.js', work.workers, {
    module: work.module,
    shared: work.shared,
  });
  return {
    run: async (input, handle) => handle(outputOf(await pool.run(input, { signal: work.signal }).catch(explain))),
    close: () => pool.destroy(),
  };
}

function explain(error: NodeJS.ErrnoException): never {
  if (error?.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
  throw new IncompleteError(
    'A case needed more memory than Node allows. Use a shorter window or less load, or raise the limit (NODE_OPTIONS=--max-old-space-size=8192) and run the same command to resume.',
  );
}
