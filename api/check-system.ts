import { meanOrNull } from '../contract/averages.js';
import type { CHECK_SYSTEM } from '../contract/options/catalog.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import { readSystem } from '../contract/system-file.js';
import type { Objective } from '../contract/task.js';
import { loadCatalog, systemOf } from '../faults/catalog.js';
import { blamable, needsPlatform, whyIneligible } from '../faults/eligibility.js';
import { additionsOf } from '../faults/load-subsystems.js';
import { valuesOf } from '../faults/signatures/measures.js';
import { callsPerS, flowsOf } from '../faults/traffic.js';
import { canBeFelt } from '../generator/authoring/impact.js';
import { healthyRun } from '../generator/systems/healthy-run.js';
import { whyNotDrawn } from '../generator/systems/sites.js';

export interface CheckSystemOptions extends OptionsOf<typeof CHECK_SYSTEM> {}

export interface SystemCheck {
  system: string;
  /** Every journey met its objective in a run with no fault. */
  healthy: boolean;
  requests_per_s: number;
  calls_per_request: number;
  journeys: {
    journey: string;
    requests: number;
    bad: number;
    median_ms: number;
    p95_ms: number;
    met: boolean;
    objective: Objective;
    suggested: Objective;
  }[];
  components: {
    component: string;
    requests_per_s: number;
    error_share: number;
    worker_load: number;
    cpu_load: number;
  }[];
  /** `left_out` says why each other component is not a target. */
  faults: { fault: string; targets: string[]; left_out: Record<string, string> }[];
}

/** Runs a system with no fault, and says how it fares and where each fault can strike. */
export async function checkSystem(options: CheckSystemOptions): Promise<SystemCheck> {
  const catalog = await loadCatalog(options.catalog);
  const system = /[./\\]/.test(options.system)
    ? readSystem(options.system, catalog.systems)
    : systemOf(catalog, options.system);
  const run = healthyRun(system, additionsOf(catalog));
  const journeys = [...run.journeys].map(([journey, { attainment, medianMs, p95Ms, objective, suggested }]) => {
    const { requests = 0, bad = 0, met = false } = attainment ?? {};
    return { journey, requests, bad, median_ms: medianMs, p95_ms: p95Ms, met, objective, suggested };
  });
  const components = Object.entries(system.components).flatMap(
    ([component, { replicas, workers, cpu_limit_cores }]) => {
      const samples = [...(run.scene.after.samples.get(component)?.values() ?? [])].flat();
      const average = (metric: string) => meanOrNull(valuesOf(samples, metric)) ?? 0;
      const perS = average('requests_per_s');
      const load = { worker_load: average('workers_busy') / workers, cpu_load: average('cpu_cores') / cpu_limit_cores };
      return samples.length === 0
        ? []
        : { component, requests_per_s: perS * replicas, error_share: perS && average('errors_per_s') / perS, ...load };
    },
  );
  const faults: SystemCheck['faults'] = [];
  for (const fault of catalog.faults.filter((each) => system.platform || !needsPlatform(each))) {
    const found: SystemCheck['faults'][number] = { fault: fault.id, targets: [], left_out: {} };
    for (const component of blamable(system)) {
      const reason = whyNotDrawn(run, fault, component);
      if (reason)
        found.left_out[component] =
          `${whyIneligible(system, fault, component) ? 'ineligible' : 'allowed, but never drawn'}: ${reason}`;
      else if (await canBeFelt(run, { fault, component }, catalog)) found.targets.push(component);
      else found.left_out[component] = 'drawn, but rejected: at the harshest dose, no user felt it';
    }
    faults.push(found);
  }
  return {
    system: system.id,
    healthy: journeys.every(({ met }) => met),
    requests_per_s: system.requests_per_s,
    calls_per_request: callsPerS(system, flowsOf(system)) / system.requests_per_s,
    journeys,
    components,
    faults,
  };
}
