import type { z } from 'zod';
import { windowSchema } from '../contract/spec.js';
import { faultOf, faultsOf, loadCatalog } from '../faults/catalog.js';
import { candidatesOf } from '../faults/eligibility.js';
import { capturePlatform } from '../generator/capture/evidence.js';
import { Dice } from '../generator/dice.js';
import { drawScenario } from '../generator/scenarios/draw-scenario.js';
import type { Scenario } from '../generator/scenarios/scenario.js';
import { drawFrame } from '../generator/scenarios/timeline.js';
import { healthyRun } from '../generator/systems/healthy-run.js';
import { drawableTargets } from '../generator/systems/sites.js';
import { runFaulty } from '../generator/try-scenario.js';

const whole = await loadCatalog();
export const catalog = { ...whole, faults: faultsOf({ fault_sets: ['platform'] }, whole) };

interface Settings {
  key?: string;
  window?: Partial<z.input<typeof windowSchema>>;
}

/** An easy scenario of a fault, on the kiosk if that has a target for it. */
export function platformScenario(id: string, { key = id, window: own }: Settings = {}): Scenario {
  const fault = faultOf(catalog, id);
  const window = windowSchema.parse({ evidence_s: 180, scrape_s: 15, trace_share: 0.1, ...own });
  for (const system of [catalog.systems.kiosk, catalog.systems['shop-platform']]) {
    const run = system && healthyRun(system);
    const [component] = run ? drawableTargets(run, fault) : [];
    if (!run || !component) continue;
    return drawScenario({
      key,
      run,
      candidates: candidatesOf(run.system, catalog.faults),
      window,
      frame: drawFrame(window, new Dice(key, 'frame')),
      difficulty: 'easy',
      workload: 'steady',
      subject: { fault, component },
    });
  }
  throw new Error(`Neither system has a target for ${id}.`);
}

/** All of its evidence, whether or not it passes its checks. */
export async function platformCase(id: string, settings?: Settings) {
  const { scenario, run, journal, evidence } = await runFaulty(platformScenario(id, settings), {
    caseId: 'a',
    catalog,
    runtime: 'virtual',
  });
  return { scenario, evidence: { ...evidence, ...capturePlatform(scenario, run, journal) } };
}
