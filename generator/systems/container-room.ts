import type { HealthyRun } from './healthy-run.js';

/** A journey makes about a dozen calls, and on a small, busy machine each can wait this long for real cores. */
const CONTAINER_ROOM_MS = 12 * 20;

/** Loosens the latency objectives that the system leaves unstated. Faults are dosed by the slack, so they grow too. */
export function withContainerRoom(run: HealthyRun): HealthyRun {
  const journeys = [...run.journeys].map(([journey, health]) => {
    if (run.system.journeys[journey]?.objective) return [journey, health] as const;
    const objective = { ...health.objective, latency_ms: health.objective.latency_ms + CONTAINER_ROOM_MS };
    return [journey, { ...health, objective }] as const;
  });
  return { ...run, journeys: new Map(journeys) };
}
