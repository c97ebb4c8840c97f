import { availableParallelism } from 'node:os';
import { InputError } from '../contract/errors.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { WORKER } from '../contract/options/machine.js';
import type { Supervision } from '../contract/progress.js';
import { catalogDigest, catalogFor, loadCatalog } from '../faults/catalog.js';
import { CONTAINER_RUNS } from '../generator/build-testbed.js';
import { CASE_JOB, type CaseSettings } from '../generator/case-job.js';
import { INCIDENT_JOB } from '../generator/endless/incident-job.js';
import { admitAgents } from '../harness/running/admission.js';
import type { Setup } from '../harness/running/attempt-job.js';
import type { Admission, Terms } from '../jobs/redis/admission.js';

export interface WorkerOptions extends OptionsOf<typeof WORKER>, Supervision {}

/** Does the jobs of `generate` and `run` commands that use the same Redis, until its signal is aborted. */
export async function worker(options: WorkerOptions): Promise<never> {
  const notUrl = options.allowBaseUrls?.find((url) => !/^https?:\/\//i.test(url) || !URL.canParse(url));
  if (notUrl !== undefined) {
    throw new InputError(`--allow-base-url: "${notUrl}" is not an address such as http://localhost:8080/v1.`);
  }
  const whole = await loadCatalog(options.catalog);
  const slots = options.workers ?? availableParallelism();

  async function admitCases(settings: CaseSettings): Promise<Terms> {
    const catalog = catalogFor(settings.spec, whole);
    const [own, wanted] = [catalogDigest(catalog), settings.catalogDigest];
    if (own !== wanted) {
      throw new InputError(
        `it has another catalog (${own.slice(0, 8)}, not ${wanted.slice(0, 8)}). Give both the same files with --catalog.`,
      );
    }
    // A catalog names the modules of its mechanisms and subsystems, so only this machine's own is ever used.
    const shared = { ...settings, catalog };
    if (settings.runtime === 'virtual') return { shared, slots };
    await (await import('../docker/run-docker.js')).prepareDocker(options);
    return { shared, slots: options.workers ?? CONTAINER_RUNS };
  }

  async function admitAttempts(setups: Setup[]): Promise<Terms> {
    await admitAgents(setups, options);
    return { shared: setups, slots };
  }

  const admissions = new Map<string, Admission>([
    [CASE_JOB, admitCases],
    [INCIDENT_JOB, admitCases],
    ['harness/running/attempt-job.js', admitAttempts],
  ]);
  const { serveJobs } = await import('../jobs/redis/serve.js');
  return serveJobs({ ...options, admissions });
}
