import { workerData } from 'piscina';
import { loadJob, type Outcome, outcomeOf } from './job.js';

const { module, shared } = workerData as { module: string; shared: unknown };

// A thread is stopped by ending it, so its jobs never see an abort.
const neverAborted = new AbortController().signal;

/** What each thread of the pool runs. */
export function run(input: unknown): Promise<Outcome<unknown>> {
  return outcomeOf(async () => (await loadJob(module))(input, shared, neverAborted));
}
