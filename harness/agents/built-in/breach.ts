import { sum } from '../../../contract/averages.js';
import type { Evidence } from '../../../contract/evidence.js';
import type { MetricTable } from '../../../contract/metrics.js';
import { NO_FAULT, type Objective, type Task } from '../../../contract/task.js';
import { USERS } from '../../../contract/telemetry.js';

/** A journey that missed its objective, from `onsetMs` to the end of the evidence. */
export interface Breach {
  objective: Objective;
  onsetMs: number;
  requests: number;
  badRequests: number;
  /** The log-likelihood ratio against a journey that only just meets its objective. */
  surprise: number;
}

const LEAST_SURPRISE = 6;
/** A blip and its wake fit in the shorter time, and lasting trouble shows outside it within the longer. */
const BLIP_MS = 30_000;
const BEHIND_ALERT_MS = 180_000;

/** The share of requests slower than `limitMs`, read off three percentiles. */
function slowShare(limitMs: number, p50: number, p95: number, p99: number): number {
  if (p99 <= limitMs) return 0;
  if (p95 <= limitMs) return 0.03;
  if (p50 > limitMs) return 0.75;
  return 0.05 + (0.45 * Math.log(p95 / limitMs)) / Math.log(p95 / p50);
}

function intervalsOf({ columns, rows }: MetricTable, { journey, latency_ms }: Objective) {
  const own = rows.filter(({ component, instance }) => component === USERS && instance === journey);
  return own.slice(1).map(({ time, values }, i) => {
    const value = (metric: string) => values[columns.indexOf(metric)] ?? 0;
    const startMs = Date.parse(own[i]?.time ?? time);
    const seconds = (Date.parse(time) - startMs) / 1000;
    const requests = value('requests_per_s') * seconds;
    const slow = slowShare(latency_ms, value('latency_p50_ms'), value('latency_p95_ms'), value('latency_p99_ms'));
    const bad = Math.max(value('errors_per_s') * seconds, slow * requests) + value('degraded_per_s') * seconds;
    return { startMs, requests, bad: value('degraded_per_s') > 0 ? Math.min(bad, requests) : bad };
  });
}

function surpriseOf(bad: number, requests: number, allowedShare: number): number {
  if (bad <= allowedShare * requests) return 0;
  const term = (seen: number, expected: number) => (seen > 0 ? seen * Math.log(seen / expected) : 0);
  return term(bad, allowedShare * requests) + term(requests - bad, (1 - allowedShare) * requests);
}

/** The breached journeys, worst first; undefined where the evidence has no objectives or does not measure them. */
export function findBreaches(task: Task, metrics: MetricTable): Breach[] | undefined {
  const journeys = task.objectives
    .map((objective) => ({ objective, intervals: intervalsOf(metrics, objective) }))
    .filter(({ intervals }) => intervals.length > 0);
  if (journeys.length === 0) return undefined;
  const reportedMs = Date.parse(task.reported_at);
  const breaches = journeys.map(({ objective, intervals }) => {
    let worst: Breach = { objective, onsetMs: reportedMs, requests: 0, badRequests: 0, surprise: 0 };
    let requests = 0;
    let badRequests = 0;
    for (const interval of intervals.toReversed()) {
      requests += interval.requests;
      badRequests += interval.bad;
      const surprise = surpriseOf(badRequests, requests, 1 - objective.target);
      if (interval.startMs <= reportedMs && surprise > worst.surprise)
        worst = { objective, onsetMs: interval.startMs, requests, badRequests, surprise };
    }
    return worst;
  });
  return breaches.filter(({ surprise }) => surprise >= LEAST_SURPRISE).sort((a, b) => b.surprise - a.surprise);
}

export const alertedObjective = ({ objectives, alert }: Task) =>
  objectives.find(({ journey }) => journey === alert?.journey);

/** Whether a journey has lately met its objective, but for its worst half minute. */
function hadOnlyBlip(task: Task, metrics: MetricTable, objective: Objective): boolean {
  const fromMs = Date.parse(task.reported_at) - BEHIND_ALERT_MS;
  const lately = intervalsOf(metrics, objective).filter(({ startMs }) => startMs >= fromMs);
  return lately.some((blip) => {
    const rest = lately.filter(({ startMs }) => startMs < blip.startMs || startMs >= blip.startMs + BLIP_MS);
    return sum(rest.map(({ bad }) => bad)) <= (1 - objective.target) * sum(rest.map(({ requests }) => requests));
  });
}

/**
 * Whether `none` is the answer: it is allowed, and the journeys were measured and met their objectives. On a platform
 * only the alerted journey counts.
 */
export function isAllClear({ task, metrics }: Pick<Evidence, 'task' | 'metrics'>): boolean {
  if (!task.allowed_causes.includes(NO_FAULT)) return false;
  const alerted = alertedObjective(task);
  return alerted ? hadOnlyBlip(task, metrics, alerted) : findBreaches(task, metrics)?.length === 0;
}
