import type { Outcome, Pair } from '../../contract/fidelity.js';
import type { Catalog, Slot } from '../../contract/generation.js';
import type { RuntimeName } from '../../contract/label.js';
import type { Spec } from '../../contract/spec.js';
import { movedSignals } from '../../faults/signatures/moved-signals.js';
import { narrowSpec } from '../planning/narrow.js';
import { planCases } from '../planning/plan.js';
import type { Scenario } from '../scenarios/scenario.js';
import { scenariosFor } from '../scenarios/slot-scenarios.js';
import { tryScenario } from '../try-scenario.js';
import { unsampledScene } from '../verification/scenes.js';
import { isVerified, symptomsOf } from './agreement.js';

export interface Study {
  seed: string;
  system: string;
  spec: Spec;
  catalog: Catalog;
}

/**
 * Takes a fault's next scenario, from `firstDraw` on, that the virtual runtime would keep as a case, and runs it in
 * containers too. Null if the spec's attempts run out first.
 */
export async function runPair(
  study: Study,
  fault: string,
  firstDraw: number,
  signal: AbortSignal,
): Promise<Pair | null> {
  const { catalog } = study;
  const spec = narrowSpec(study.spec, catalog, { cases: 1, systems: [study.system], faults: [fault] });
  const slot = planCases({ seed: `${study.seed}/${fault}`, spec, catalog, excluded_families: [] }).slots[0] as Slot;

  async function outcomeOn(runtime: RuntimeName, scenario: Scenario): Promise<Outcome> {
    // Runs under way in containers are steered from this thread, so it must not be held for long.
    await new Promise((resolve) => setImmediate(resolve));
    signal.throwIfAborted();
    const trial = await tryScenario(scenario, {
      caseId: slot.case_id,
      catalog,
      runtime,
      signal,
      keepBaseline: true,
    });
    // Containers have no control, so both sides are measured against their own baseline.
    const { after, reference } = unsampledScene(trial.scenario, trial.run, null);
    return { checks: trial.checks, symptoms: symptomsOf(movedSignals(after, reference)) };
  }

  let draw = -1;
  for await (const { scenario } of scenariosFor(slot, spec, catalog, 'docker')) {
    if (++draw < firstDraw || !scenario.injection) continue;
    const virtual = await outcomeOn('virtual', scenario);
    if (!isVerified(virtual)) continue;
    return { draw, component: scenario.injection.component, virtual, docker: await outcomeOn('docker', scenario) };
  }
  return null;
}
