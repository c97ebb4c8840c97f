import type { Catalog } from '../contract/generation.js';
import type { RuntimeName } from '../contract/label.js';
import { faultOf } from '../faults/catalog.js';
import { candidatesOf } from '../faults/eligibility.js';
import type { InjectionEntry } from '../faults/injection.js';
import { loadMechanism } from '../faults/load-mechanisms.js';
import type { Mechanism } from '../faults/mechanism.js';
import { captureEvidence } from './capture/evidence.js';
import { perform } from './scenarios/perform.js';
import type { Scenario } from './scenarios/scenario.js';
import { type Observations, readsBaselineSpans, type Verdict, verify, verifyAlone } from './verification/checks.js';
import { controlRuntime, faultyRuntime } from './verification/excerpts.js';

export interface Trial extends Observations, Verdict {
  journal: InjectionEntry[];
  standing: ReadonlyMap<string, Mechanism>;
}

/** A trial before its control, with the checks that need none. */
export type FaultyRun = Omit<Trial, 'control' | 'scene' | 'site'>;

export interface TrialSettings {
  caseId: string;
  catalog: Catalog;
  runtime: RuntimeName;
  signal?: AbortSignal | undefined;
  /** Keep the run's spans from before the onset, even where no check reads them. */
  keepBaseline?: boolean;
}

/** Runs a scenario, and its control where there can be one, and makes every check, whether or not one fails. */
export async function tryScenario(scenario: Scenario, settings: TrialSettings): Promise<Trial> {
  return addControl(await runFaulty(scenario, settings), settings.runtime);
}

export async function runFaulty(
  drawn: Scenario,
  { caseId, catalog, runtime, signal, keepBaseline = false }: TrialSettings,
): Promise<FaultyRun> {
  const scenario = catalog.stacks ? { ...drawn, stacks: catalog.stacks } : drawn;
  const { injection } = scenario;
  const cause = injection && { component: injection.component, fault: faultOf(catalog, injection.fault) };
  const mechanism = cause && (await loadMechanism(catalog, cause.fault.mechanism));
  const engine =
    runtime === 'virtual'
      ? faultyRuntime(scenario, keepBaseline || readsBaselineSpans(cause))
      : (await import('../docker/run-docker.js')).runDocker;
  const standing = await standingMechanisms(scenario, catalog);
  const { recording: run, journal } = await perform(scenario, mechanism, engine, { signal, standing });
  const candidates = candidatesOf(scenario.system, catalog.faults);
  const evidence = captureEvidence(caseId, scenario, candidates, run, journal);
  const observed = { scenario, candidates, cause, run, evidence };
  return { ...observed, ...verifyAlone(observed), journal, standing };
}

export async function standingMechanisms(
  { standing = [] }: Scenario,
  catalog: Catalog,
): Promise<Map<string, Mechanism>> {
  const mechanisms = new Map<string, Mechanism>();
  for (const { fault } of standing)
    mechanisms.set(fault, await loadMechanism(catalog, faultOf(catalog, fault).mechanism));
  return mechanisms;
}

export async function addControl(faulty: FaultyRun, runtime: RuntimeName): Promise<Trial> {
  const { scenario, cause, standing } = faulty;
  const control =
    cause && runtime === 'virtual'
      ? (await perform(scenario, null, controlRuntime(scenario), { standing })).recording
      : null;
  return { ...faulty, control, ...verify({ ...faulty, control }, faulty) };
}
