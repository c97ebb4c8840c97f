import type { Catalog } from '../contract/generation.js';
import type { RuntimeName } from '../contract/label.js';
import { faultOf } from '../faults/catalog.js';
import { candidatesOf } from '../faults/eligibility.js';
import type { InjectionEntry } from '../faults/injection.js';
import { loadMechanism } from '../faults/load-mechanisms.js';
import { captureEvidence } from './capture/evidence.js';
import { perform } from './scenarios/perform.js';
import type { Scenario } from './scenarios/scenario.js';
import { type Observations, readsBaselineSpans, type Verdict, verify } from './verification/checks.js';
import { controlRuntime, faultyRuntime } from './verification/excerpts.js';

export interface Trial extends Observations, Verdict {
  journal: InjectionEntry[];
}

export interface TrialSettings {
  caseId: string;
  catalog: Catalog;
  runtime: RuntimeName;
  signal?: AbortSignal | undefined;
  /** Keep the run's spans from before the onset, even where no check reads them. */
  keepBaseline?: boolean;
}

/** Runs a scenario, and its control where there can be one, then captures the evidence and makes the checks. */
export async function tryScenario(
  scenario: Scenario,
  { caseId, catalog, runtime, signal, keepBaseline = false }: TrialSettings,
): Promise<Trial> {
  const { injection } = scenario;
  const cause = injection && { component: injection.component, fault: faultOf(catalog, injection.fault) };
  const mechanism = cause && (await loadMechanism(catalog, cause.fault.mechanism));
  const engine =
    runtime === 'virtual'
      ? faultyRuntime(scenario, keepBaseline || readsBaselineSpans(cause))
      : (await import('../docker/run-docker.js')).runDocker;
  const { recording: run, journal } = await perform(scenario, mechanism, engine, signal);
  const control =
    cause && runtime === 'virtual' ? (await perform(scenario, null, controlRuntime(scenario))).recording : null;
  const candidates = candidatesOf(scenario.system, catalog.faults);
  const observed = {
    scenario,
    candidates,
    cause,
    run,
    control,
    evidence: captureEvidence(caseId, scenario, candidates, run),
  };
  return { ...observed, ...verify(observed), journal };
}
