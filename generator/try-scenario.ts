import type { Catalog } from '../contract/generation.js';
import type { RuntimeName } from '../contract/label.js';
import { faultOf } from '../faults/catalog.js';
import { candidatesOf } from '../faults/eligibility.js';
import { loadMechanism, mechanismsOf } from '../faults/load-mechanisms.js';
import type { Mechanism } from '../faults/mechanism.js';
import { captureEvidence } from './capture/evidence.js';
import { perform } from './scenarios/perform.js';
import type { Scenario } from './scenarios/scenario.js';
import { readsBaselineSpans, verify, verifyAlone } from './verification/checks.js';
import { controlRuntime, faultyRuntime } from './verification/excerpts.js';
import type { Observations, Verdict } from './verification/verdict.js';

export interface Trial extends Observations, Verdict {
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
  const observed = { scenario, candidates, cause, run, evidence, journal };
  return { ...observed, ...verifyAlone(observed), standing };
}

/** Those of all that the control has too. */
export function standingMechanisms({ standing = [], depth }: Scenario, catalog: Catalog) {
  const faults = [...standing, ...(depth?.rules ?? [])].map(({ fault }) => faultOf(catalog, fault));
  return mechanismsOf(catalog, faults);
}

export async function addControl(faulty: FaultyRun, runtime: RuntimeName): Promise<Trial> {
  const { scenario, cause, standing } = faulty;
  const control =
    cause && runtime === 'virtual'
      ? (await perform(scenario, null, controlRuntime(scenario), { standing })).recording
      : null;
  return { ...faulty, control, ...verify({ ...faulty, control }, faulty) };
}
