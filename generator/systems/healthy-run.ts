import { observedQuantile } from '../../contract/averages.js';
import { InputError } from '../../contract/errors.js';
import type { System } from '../../contract/system.js';
import type { Objective } from '../../contract/task.js';
import { topologyOf } from '../../contract/topology.js';
import type { Scene } from '../../faults/signatures/conditions.js';
import { Period } from '../../faults/signatures/period.js';
import type { Additions } from '../../simulator/added/additions.js';
import { userRequests } from '../../simulator/recording.js';
import { runVirtual } from '../../simulator/virtual/run-virtual.js';
import { telemetryOf } from '../capture/telemetry.js';
import { tooManyCalls } from '../planning/run-size.js';
import { type Attainment, attainments } from '../verification/objectives.js';

const WARM_UP_US = 5_000_000;
const MEASURED_US = 100_000_000;
const USUAL_TARGET = 0.95;

export interface JourneyHealth {
  objective: Objective;
  /** What the objective would be if the system did not state one. */
  suggested: Objective;
  medianMs: number;
  p95Ms: number;
  attainment: Attainment | undefined;
}

/** A system's behaviour with no fault. Objectives that it leaves out, and all headroom, are measured here. */
export interface HealthyRun {
  system: System;
  additions?: Additions | undefined;
  journeys: Map<string, JourneyHealth>;
  scene: Scene;
}

const measured = new WeakMap<System, HealthyRun>();

/** The run depends on the system and the catalog's subsystems alone, so the same ones always have the same objectives. */
export function healthyRun(system: System, additions?: Additions): HealthyRun {
  const known = measured.get(system);
  if (known && known.additions === additions) return known;
  const durationUs = WARM_UP_US + MEASURED_US;
  const tooLarge = tooManyCalls(system, durationUs / 1e6);
  if (tooLarge) throw new InputError(`In ${system.id}, ${tooLarge}.`);
  const workload = { shape: 'steady' as const, surges: [], crawls: [] };
  const stage = { system, workload, streamKey: 'healthy', durationUs, scrapeEveryUs: 5_000_000, additions };
  const recording = runVirtual(stage, []);
  const period = new Period(telemetryOf(recording), WARM_UP_US, durationUs);
  const requests = userRequests(recording);
  const journeys = new Map<string, JourneyHealth>();
  for (const [journey, stated] of Object.entries(system.journeys)) {
    const timesMs = requests.filter(({ instance }) => instance === journey).map(({ durationUs }) => durationUs / 1000);
    const p95Ms = observedQuantile(timesMs, 0.95) ?? 0;
    // The fixed part leaves room for real networks and schedulers, so that containers can meet the same objective.
    // On a platform it also leaves room for cold pods and standing limits.
    const roomMs = system.platform ? 300 : 130;
    const latency_ms = 10 * Math.ceil((1.4 * p95Ms + roomMs) / 10);
    const suggested = { journey, latency_ms, target: USUAL_TARGET, ...system.platform?.objectives };
    const objective = { ...suggested, ...stated.objective };
    const [attainment] = attainments(requests, [objective], WARM_UP_US, durationUs);
    journeys.set(journey, { objective, suggested, medianMs: observedQuantile(timesMs, 0.5) ?? 0, p95Ms, attainment });
  }
  const run = {
    system,
    additions,
    journeys,
    scene: { topology: topologyOf(system), after: period, reference: period, changes: [] },
  };
  measured.set(system, run);
  return run;
}
