import { pathToFileURL } from 'node:url';
import { IncompleteError, InputError } from '../contract/errors.js';
import { packagePath } from '../contract/package.js';

/** The default export of a job module. The same function runs on the main thread, in a pool and on a worker. */
export interface Job<Shared, Input, Output> {
  (input: Input, shared: Shared, signal: AbortSignal): Output | Promise<Output>;
  /** Frees what jobs on the main thread have kept for one another, once the last has ended. */
  release?(shared: Shared): Promise<void>;
}

/** Jobs of one kind, and what they have in common. */
export interface Work {
  /** A path under `dist/`, whose default export is a `Job`. */
  module: string;
  /** What every job needs. It is sent to each thread or worker once. */
  shared: unknown;
  /** Runs the jobs on the main thread, where they see the abort and can clean up: for work that mostly waits. */
  inProcess?: boolean | undefined;
  signal: AbortSignal;
}

/** Somewhere that jobs run. */
export interface Executor<Input, Output> {
  /** Keeps the output, where it can, until `handle` has dealt with it. */
  run(input: Input, handle: (output: Output) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** An error loses its class and fields when it leaves a thread or a machine, so it travels as data. */
export interface Failure {
  name: string;
  message: string;
  stack?: string | undefined;
  code?: string | undefined;
  syscall?: string | undefined;
}

export type Outcome<Output> = { output: Output } | { failure: Failure };

export async function loadJob<Shared, Input, Output>(module: string): Promise<Job<Shared, Input, Output>> {
  return (await import(pathToFileURL(packagePath('dist', module)).href)).default;
}

export async function outcomeOf<Output>(work: () => Output | Promise<Output>): Promise<Outcome<Output>> {
  try {
    return { output: await work() };
  } catch (thrown) {
    const error: NodeJS.ErrnoException = thrown instanceof Error ? thrown : new Error(String(thrown));
    const { name, message, stack, code, syscall } = error;
    return { failure: { name, message, stack, code, syscall } };
  }
}

export function outputOf<Output>(outcome: Outcome<Output>): Output {
  if ('output' in outcome) return outcome.output;
  const Kind = [InputError, IncompleteError].find(({ name }) => name === outcome.failure.name) ?? Error;
  throw Object.assign(new Kind(), outcome.failure);
}
