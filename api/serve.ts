import { InputError, unknownName } from '../contract/errors.js';
import { storedFiles } from '../contract/evidence.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { SERVE } from '../contract/options/running.js';
import type { Supervision } from '../contract/progress.js';
import { PublicTestbed } from '../contract/testbed.js';
import { hostCase } from '../harness/serving/hosted-case.js';
import { findPrometheus } from '../harness/serving/prometheus/installation.js';

export interface ServeOptions extends OptionsOf<typeof SERVE>, Supervision {}

/** Serves one case through the observability APIs, on loopback, until the signal aborts. */
export async function serve({ testbed: path, case: caseId, signal }: ServeOptions) {
  const testbed = new PublicTestbed(path);
  const row = testbed.index.find(({ case_id }) => case_id === caseId);
  if (!row)
    throw new InputError(
      `--case: ${unknownName(
        'case',
        caseId,
        testbed.index.map(({ case_id }) => case_id),
      )}`,
    );
  const files = storedFiles(testbed.caseDir(caseId));
  const { endpoints, ended } = await hostCase({ files, installation: findPrometheus() }, signal);
  return { endpoints, ended };
}
