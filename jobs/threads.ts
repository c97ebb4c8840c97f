import { pathToFileURL } from 'node:url';
import { Piscina } from 'piscina';
import { packagePath } from '../contract/package.js';
import type { Outcome } from './job.js';

export type Threads<Input, Output> = Piscina<Input, Outcome<Output>>;

/**
 * Threads that each call the `run` of a module under `dist/`. The module must have no default export: Piscina loads it
 * with `require`, Node then wraps it in a second module, and ending the thread at that moment aborts the whole process.
 */
export function startThreads<Input, Output>(
  module: string,
  count: number,
  workerData: unknown,
): Threads<Input, Output> {
  const threads: Threads<Input, Output> = new Piscina({
    filename: pathToFileURL(packagePath('dist', module)).href,
    name: 'run',
    workerData,
    minThreads: count,
    maxThreads: count,
    // The caller's flags (--input-type, a test runner's loaders) are not meant for these threads.
    execArgv: process.execArgv.filter((flag) => /^--(cpu|heap)-prof/.test(flag)),
    recordTiming: false,
  });
  // A thread that dies between tasks is reported by the next, and must not crash the main one.
  return threads.on('error', () => {});
}
