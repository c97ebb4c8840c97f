import type { Catalog } from '../contract/generation.js';
import type { RuntimeName } from '../contract/label.js';
import { faultOf } from '../faults/catalog.js';
import { candidatesOf } from '../faults/eligibility.js';
import type { InjectionEntry } from '../faults/injection.js';
import { loadMechanism } from '../faults/load-mechanisms.js';
import { captureEvidence } from './capture/evidence.js';
import { perform } from './scenarios/perform.js';
import type { Scenario } from './scenarios/scenario.js';
import { type Observations, readsBaselineSpans, type Verdict, verify, verifyAlone } from './verification/checks.js';
import { controlRuntime, faultyRuntime } from './verification/excerpts.js';

export interface Trial extends Observations, Verdict {
  journal: InjectionEntry[];
}

/** A trial before its control, with the checks that need none. */
export type FaultyRun = Omit<Trial, 'control' | 'scene'>;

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
  scenario: Scenario,
  { caseId, catalog, runtime, signal, keepBaseline = false }: TrialSettings,
): Promise<FaultyRun> {
  const { injection } = scenario;
  const cause = injection && { component: injection.component, fault: faultOf(catalog, injection.fault) };
  const mechanism = cause && (await loadMechanism(catalog, cause.fault.mechanism));
  const engine =
    runtime === 'virtual'
      ? faultyRuntime(scenario, keepBaseline || readsBaselineSpans(cause))
      : (await import('../docker/run-docker.js')).runDocker;
  const { recording: run, journal } = await perform(scenario, mechanism, engine, signal);
  const candidates = candidatesOf(scenario.system, catalog.faults);
  const observed = { scenario, candidates, cause, run, evidence: captureEvidence(caseId, scenario, candidates, run) };
  return { ...observed, ...verifyAlone(observed), journal };
}

export async function addControl(faulty: FaultyRun, runtime: RuntimeName): Promise<Trial> {
  const { scenario, cause } = faulty;
  const control =
    cause && runtime === 'virtual' ? (await perform(scenario, null, controlRuntime(scenario))).recording : null;
  return { ...faulty, control, ...verify({ ...faulty, control }, faulty) };
}
