import { pathToFileURL } from 'node:url';
import { packagePath } from '../contract/package.js';
import { type Executor, loadJob, type Outcome, outputOf } from './job.js';

export interface LocalWork {
  module: string;
  shared: unknown;
  workers: number;
  /** Runs the jobs on this thread, where they see the abort and can clean up: for work that mostly waits. */
  inProcess?: boolean | undefined;
  signal: AbortSignal;
}

export function localExecutor<Input, Output>(work: LocalWork): Promise<Executor<Input, Output>> {
  return work.inProcess ? mainThread(work) : threadPool(work);
}

async function mainThread<Input, Output>(work: LocalWork): Promise<Executor<Input, Output>> {
  const job = await loadJob<unknown, Input, Output>(work.module);
  return {
    capacity: work.workers,
    async run(input) {
      // Jobs that never wait would otherwise keep Ctrl-C from being noticed.
      await new Promise(setImmediate);
      work.signal.throwIfAborted();
      return job(input, work.shared, work.signal);
    },
    close: async () => {},
  };
}

async function threadPool<Input, Output>(work: LocalWork): Promise<Executor<Input, Output>> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina<Input, Outcome<Output>>({
    filename: pathToFileURL(packagePath('dist', 'jobs', 'thread.js')).href,
    workerData: { module: work.module, shared: work.shared },
    minThreads: work.workers,
    maxThreads: work.workers,
    // The caller's flags (--input-type, a test runner's loaders) are not meant for these threads.
    execArgv: process.execArgv.filter((flag) => /^--(cpu|heap)-prof/.test(flag)),
    recordTiming: false,
  });
  // A thread that dies between jobs is reported by the next job, and must not crash the coordinator.
  pool.on('error', () => {});
  return {
    // One job waits behind each running one, so that no thread idles while a result is being written.
    capacity: work.workers * 2,
    run: async (input) => outputOf(await pool.run(input, { signal: work.signal })),
    close: () => pool.destroy(),
  };
}
