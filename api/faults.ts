import type { Fault } from '../contract/fault.js';
import type { Catalog } from '../contract/generation.js';
import type { CHECK_FAULTS, LIST_FAULTS } from '../contract/options/catalog.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { Supervision } from '../contract/progress.js';
import { faultOf, loadCatalog, systemOf } from '../faults/catalog.js';
import { needsPlatform } from '../faults/eligibility.js';
import { loadMechanism } from '../faults/load-mechanisms.js';
import { additionsOf, refuseInContainers } from '../faults/load-subsystems.js';
import { PROBE_JOB, type Probe, type ProbeResult } from '../generator/authoring/probe-job.js';
import { CONTAINER_RUNS } from '../generator/build-testbed.js';
import { Dice } from '../generator/dice.js';
import { healthyRun } from '../generator/systems/healthy-run.js';
import { drawableTargets } from '../generator/systems/sites.js';
import { runJobs } from '../jobs/run-jobs.js';

/** A fault that yields less than this makes generation slow, and its kept cases unrepresentative. */
const LEAST_YIELD = 0.25;
const USUAL_SYSTEM = 'shop';

export interface FaultEntry extends Pick<Fault, 'id' | 'category' | 'description' | 'blame' | 'onsets' | 'mechanism'> {
  kinds: string[];
  /** In containers: the kernel and engine, or the service's own code. */
  enforced_by: 'engine' | 'service';
  needs_platform: boolean;
}

/** The built-in faults, and those of a catalog folder. */
export async function listFaults(options: OptionsOf<typeof LIST_FAULTS> = {}): Promise<FaultEntry[]> {
  const catalog = await loadCatalog(options.catalog);
  return Promise.all(
    catalog.faults.map(async (fault) => {
      const { id, category, description, blame, onsets, mechanism, targets } = fault;
      const { enforcedBy = 'service' } = await loadMechanism(catalog, mechanism);
      return {
        id,
        category,
        description,
        blame,
        kinds: targets.kinds,
        onsets,
        mechanism,
        enforced_by: enforcedBy,
        needs_platform: needsPlatform(fault),
      };
    }),
  );
}

export interface CheckFaultsOptions extends OptionsOf<typeof CHECK_FAULTS>, Supervision {}

export interface FaultCheck {
  fault: string;
  /** It has a target, keeps every law, and yields often enough. */
  passed: boolean;
  yield: number;
  /** Other faults whose signatures held in its scenarios, with how often. */
  confused_with: Record<string, number>;
  trials: ProbeResult[];
}

/** Tries faults over several targets and seeds. */
export async function checkFaults(options: CheckFaultsOptions = {}): Promise<FaultCheck[]> {
  const { targets = 3, seeds = 3, seed = 'check', runtime = 'virtual' } = options;
  const catalog = await loadCatalog(options.catalog);
  const faults = options.faults?.length ? options.faults.map((id) => faultOf(catalog, id)) : catalog.faults;
  const probes = faults.flatMap((fault) =>
    new Dice(seed, fault.id)
      .shuffled(placesFor(fault, catalog, options.system))
      .slice(0, targets)
      .flatMap((place) =>
        Array.from({ length: seeds }, (_, round): Probe => ({ fault: fault.id, ...place, seed, round, runtime })),
      ),
  );
  const inContainers = runtime === 'docker';
  if (inContainers) {
    refuseInContainers(catalog);
    const systems = [...new Set(probes.map(({ system }) => systemOf(catalog, system)))];
    await (await import('../docker/run-docker.js')).prepareDocker(options, systems);
  }
  const results = new Map<Probe, ProbeResult>();
  await runJobs<Catalog, Probe, ProbeResult>({
    module: PROBE_JOB,
    shared: catalog,
    inputs: probes,
    inProcess: inContainers,
    workers: options.workers ?? (inContainers ? CONTAINER_RUNS : undefined),
    signal: options.signal,
    onResult(probe, result) {
      results.set(probe, result);
      options.onProgress?.({ done: results.size, total: probes.length, what: 'Scenarios' });
    },
  });
  return faults.map(({ id }) =>
    summarise(
      id,
      probes.flatMap((probe) => (probe.fault === id && results.get(probe)) || []),
    ),
  );
}

function placesFor(fault: Fault, catalog: Catalog, chosen: string | undefined): Pick<Probe, 'system' | 'component'>[] {
  const placesIn = (system: string) =>
    drawableTargets(healthyRun(systemOf(catalog, system), additionsOf(catalog)), fault).map((component) => ({
      system,
      component,
    }));
  if (chosen) return placesIn(chosen);
  const systems = [...new Set([USUAL_SYSTEM, ...Object.keys(catalog.systems)])];
  const onPlatforms = systems.filter((id) => systemOf(catalog, id).platform);
  if (!needsPlatform(fault)) {
    for (const system of systems.filter((id) => !onPlatforms.includes(id)))
      if (placesIn(system).length > 0) return placesIn(system);
  }
  return onPlatforms.flatMap(placesIn);
}

function summarise(fault: string, trials: ProbeResult[]): FaultCheck {
  const share = trials.filter(({ passed }) => passed).length / Math.max(1, trials.length);
  const confusedWith: Record<string, number> = {};
  for (const { rivals } of trials) {
    for (const rival of new Set(rivals.map((cause) => cause.slice(cause.lastIndexOf('/') + 1))))
      confusedWith[rival] = (confusedWith[rival] ?? 0) + 1;
  }
  const lawful = trials.every(({ broken_laws }) => broken_laws.length === 0);
  return { fault, passed: lawful && share >= LEAST_YIELD, yield: share, confused_with: confusedWith, trials };
}
