import { ramp, type Suspect } from '../suspect.js';
import type { Readings } from './reading.js';

export const restarting = ({ vitals }: Suspect) =>
  Number(vitals.instances('restarts_total').some(({ before, peak }) => peak >= before + 1));
export const down = ({ vitals }: Suspect) => ramp(vitals.fall('up'), 0.05, 0.2);
export const throttled = ({ vitals }: Suspect) => ramp(vitals.rise('cpu_throttled_ratio'), 0.01, 0.08);
const pausing = ({ vitals }: Suspect) => ramp(vitals.rise('gc_pause_ms_per_s'), 10, 50);
const burning = ({ vitals }: Suspect) => ramp(vitals.growth('cpu_cores'), 2, 5);
const swelling = ({ vitals }: Suspect) =>
  ramp(Math.max(1, ...vitals.instances('memory_mb').map(({ before, peak }) => peak / before)), 1.2, 1.7);

/** The platform goes on measuring a process that hangs or has lost its sidecar, but not one that is gone. */
function vanished({ vitals }: Suspect): number {
  const scrapes = new Map(vitals.instances('up').map(({ instance, samples }) => [instance, samples]));
  return Number(
    vitals.instances('memory_mb').some(({ instance, samples }) => samples < 0.9 * (scrapes.get(instance) ?? 0)),
  );
}

function uneven({ vitals }: Suspect): number {
  const latenciesMs = vitals.instances('latency_p95_ms').map(({ during }) => during);
  return latenciesMs.length > 1 ? ramp(Math.max(...latenciesMs) / Math.min(...latenciesMs), 1.3, 2.5) : 0;
}

/** A consumer is on no user's path, but a queue that it lets fill up is. */
export function backlogBefore({ callers }: Suspect): number {
  return Math.max(0, ...callers.filter(({ kind }) => kind === 'queue').map(backlog));
}

export function backlog(queue: Suspect): number {
  return (
    ramp(queue.vitals.rise('queue_depth'), 3, 20) * Math.max(ramp(queue.blamed, 0, 0.4), queue.isAccused(/failed/i))
  );
}

const holdsUp = (one: Suspect) => Math.max(one.slowInside, backlogBefore(one));
/** An open breaker hides a dead callee from the traces: requests then fail inside its caller. */
const missed = (one: Suspect) =>
  Math.max(
    0.2,
    ramp(one.blamed, 0, 0.6),
    backlogBefore(one),
    one.isAccused(/failed/i),
    ...one.callers.map((caller) => 0.7 * caller.received('failed-inside')),
  );

export const PROCESSES: Readings = {
  'cpu-throttling': {
    shows: 'is held back by its CPU limit while using no more CPU than before',
    metric: 'cpu_throttled_ratio',
    fit: (one) => holdsUp(one) * throttled(one) * (1 - 0.8 * burning(one)) * (1 - 0.8 * pausing(one)),
  },
  'runaway-task': {
    shows: 'uses far more CPU than its requests need',
    metric: 'cpu_cores',
    fit: (one) => holdsUp(one) * burning(one) * (0.3 + 0.65 * throttled(one)) * (1 - 0.8 * pausing(one)),
  },
  'gc-pauses': {
    shows: 'spends much of its time in garbage collection',
    metric: 'gc_pause_ms_per_s',
    fit: (one) => holdsUp(one) * pausing(one) * (1 - 0.5 * restarting(one)),
  },
  'memory-leak': {
    shows: 'grows in memory and is restarted',
    metric: 'memory_mb',
    fit: (one) => missed(one) * swelling(one) * (0.2 + 0.9 * restarting(one)),
  },
  'crash-loop': {
    shows: 'restarts again and again with memory to spare',
    metric: 'restarts_total',
    fit: (one) => missed(one) * restarting(one) * (0.2 + 0.8 * vanished(one)) * (1 - 0.8 * swelling(one)),
  },
  hang: {
    shows: 'is still running but answers no scrape',
    metric: 'up',
    fit: (one) => missed(one) * down(one) * (1 - 0.8 * vanished(one)) * (1 - 0.8 * restarting(one)),
  },
  'lost-replicas': {
    shows: 'has replicas that are gone',
    metric: 'up',
    fit: (one) => missed(one) * down(one) * (0.2 + 0.8 * vanished(one)) * (1 - 0.8 * restarting(one)),
  },
  'slow-replica': {
    shows: 'has one replica that is much slower than the rest',
    metric: 'latency_p95_ms',
    fit: (one) => holdsUp(one) * uneven(one) * (1 - 0.7 * throttled(one)) * (1 - 0.7 * pausing(one)) * 0.9,
  },
};
