import { storedFiles } from '../contract/evidence.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { SERVE } from '../contract/options/running.js';
import type { Supervision } from '../contract/progress.js';
import { hostCase } from '../harness/serving/hosted-case.js';
import { findPrometheus } from '../harness/serving/prometheus/installation.js';
import { chosenCaseDir } from './chosen-case.js';

export interface ServeOptions extends OptionsOf<typeof SERVE>, Supervision {}

/** Serves one case through the observability APIs, on loopback, until the signal aborts. */
export async function serve({ testbed: path, case: caseId, signal }: ServeOptions) {
  const files = storedFiles(chosenCaseDir(path, caseId));
  const { endpoints, ended } = await hostCase({ files, installation: findPrometheus() }, signal);
  return { endpoints, ended };
}
