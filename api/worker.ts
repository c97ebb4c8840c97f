import { availableParallelism } from 'node:os';
import { InputError } from '../contract/errors.js';
import type { Supervision } from '../contract/progress.js';
import { admitAgents, type Permissions } from '../harness/running/admission.js';
import type { Setup } from '../harness/running/attempt-job.js';
import type { Admission } from '../jobs/redis/serve.js';

export interface WorkerOptions extends Supervision, Permissions {
  redis: string;
  /** How many jobs run at once. By default, one for each core. */
  workers?: number | undefined;
}

/** Does the jobs of `generate` and `run` commands that use the same Redis, until its signal is aborted. */
export async function worker(options: WorkerOptions): Promise<never> {
  const notUrl = options.allowBaseUrls?.find((url) => !/^https?:\/\//i.test(url) || !URL.canParse(url));
  if (notUrl !== undefined) {
    throw new InputError(`--allow-base-url: "${notUrl}" is not an address such as http://localhost:8080/v1.`);
  }
  const admissions = new Map<string, Admission>([
    ['harness/running/attempt-job.js', (setups: Setup[]) => admitAgents(setups, options)],
  ]);
  const { serveJobs } = await import('../jobs/redis/serve.js');
  return serveJobs({ ...options, slots: options.workers ?? availableParallelism(), admissions });
}
