import { digestOf } from '../contract/digest.js';
import { InputError } from '../contract/errors.js';
import { FORMAT_VERSION } from '../contract/format.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { FIDELITY } from '../contract/options/generating.js';
import type { Supervision } from '../contract/progress.js';
import { catalogDigest, catalogFor, faultOf, loadCatalog, simulatorVersionFor, systemOf } from '../faults/catalog.js';
import { needsPlatform } from '../faults/eligibility.js';
import { refuseInContainers } from '../faults/load-subsystems.js';
import { CONTAINER_RUNS } from '../generator/build-testbed.js';
import type { Study } from '../generator/fidelity/run-pair.js';
import { isSettled, runStudy } from '../generator/fidelity/run-study.js';
import { StudyFolder } from '../generator/fidelity/study-folder.js';
import { type Fidelity, tabulate } from '../generator/fidelity/table.js';
import { readSpec } from '../generator/planning/spec-file.js';
import { healthyRun } from '../generator/systems/healthy-run.js';
import { drawableTargets } from '../generator/systems/sites.js';
import { lockFolder } from '../jobs/folder-lock.js';

export type { Fidelity };

export interface FidelityOptions extends OptionsOf<typeof FIDELITY>, Supervision {}

/** Runs the same scenarios on both runtimes, and says for each fault whether they agree. Called again, it resumes. */
export async function fidelity(options: FidelityOptions): Promise<Fidelity> {
  const { out, seed = 'fidelity', system = 'shop', workers = CONTAINER_RUNS, signal, onProgress, onNotice } = options;
  const whole = await loadCatalog(options.catalog);
  refuseInContainers(whole);
  const { platform } = systemOf(whole, system);
  const stranded = platform ? undefined : options.faults?.find((id) => needsPlatform(faultOf(whole, id)));
  if (stranded) throw new InputError(`${stranded} needs a platform, and ${system} has none. Try --system kiosk.`);
  const { spec } = readSpec(platform ? 'fidelity-platform' : 'fidelity', whole, options.catalog);
  const catalog = catalogFor({ ...spec, faults: options.faults }, whole);
  const study: Study = { seed, system, catalog, spec };
  const faults = chooseFaults(study, options);
  const folder = new StudyFolder(out, {
    format_version: FORMAT_VERSION,
    seed,
    system,
    spec_digest: digestOf(study.spec),
    catalog_digest: catalogDigest(catalog),
    simulator_version: simulatorVersionFor(spec, catalog),
  });
  if (!faults.every((fault) => isSettled(folder.pairsOf(fault)))) {
    await (await import('../docker/run-docker.js')).prepareDocker({ signal, onNotice }, [systemOf(catalog, system)]);
    const release = lockFolder(out);
    try {
      folder.begin();
      await runStudy(study, faults, folder, { workers, signal, onProgress, onNotice });
    } finally {
      release();
    }
  }
  return tabulate(system, new Map(faults.map((fault) => [fault, folder.pairsOf(fault)])));
}

function chooseFaults({ catalog, system, spec }: Study, { faults, onNotice }: FidelityOptions): string[] {
  // A platform's spec also knows older faults, as rivals. Those are compared where there is no platform.
  const own = catalog.faults.filter(({ set }) => set === undefined || spec.fault_sets.includes(set));
  const wanted = faults?.length ? [...new Set(faults)].map((id) => faultOf(catalog, id)) : own;
  const health = healthyRun(systemOf(catalog, system));
  const homeless = wanted.filter((fault) => drawableTargets(health, fault).length === 0).map(({ id }) => id);
  if (homeless.length > 0) {
    const problem = `${system} has no target for ${homeless.join(', ')}. "faultbed systems check ${system}" says why.`;
    if (faults?.length || homeless.length === wanted.length) throw new InputError(problem);
    onNotice?.(problem);
  }
  return wanted.map(({ id }) => id).filter((id) => !homeless.includes(id));
}
