import type { Evidence } from '../../../../contract/evidence.js';
import { alertedObjective } from '../breach.js';
import { buildRequests, type Call, flatten } from '../investigator/call-tree.js';
import { learnNorms } from '../investigator/norms.js';
import { follow, type NormOf, type Trail } from '../investigator/trails.js';
import { periodsOf } from '../periods.js';

/** Traces are sampled, so the search for bad requests goes back until it has this many, but no further than this. */
const ENOUGH = 8;
const FURTHEST_MS = 240_000;

/** The traced requests of a case on a platform, and where those behind its alert went wrong. */
export interface AlertedRequests {
  /** Of every journey, job and client. */
  requests: Call[];
  normOf: NormOf;
  /** The components that the alerted journey meets. */
  path: Set<string>;
  trails: Trail[];
}

/** The databases and queues that are further behind than a journey can bear. */
function lagging({ task, metrics: { columns, rows } }: Evidence, fromMs: number): Set<string> {
  const { freshness_s = Infinity, lag_s = Infinity } = alertedObjective(task) ?? {};
  const column = columns.indexOf('lag_s');
  const behind = rows.filter(
    ({ time, values }) => (values[column] ?? 0) > Math.min(freshness_s, lag_s) && Date.parse(time) >= fromMs,
  );
  return new Set(behind.map(({ component }) => component));
}

export function followAlert(evidence: Evidence): AlertedRequests {
  const { task, spans } = evidence;
  const { calmUntilMs, onsetMs } = periodsOf(task);
  const requests = buildRequests(spans).sort((a, b) => a.startMs - b.startMs);
  const normOf = learnNorms(requests.filter(({ startMs }) => startMs < calmUntilMs));
  const objective = alertedObjective(task);
  const own = requests.filter(({ span }) => span.instance === objective?.journey);
  const behind = lagging(evidence, onsetMs);

  const trailsOf = (request: Call): Trail[] => {
    const { status, duration_ms, attributes } = request.span;
    if (status === 'error' || duration_ms > (objective?.latency_ms ?? Infinity)) return [follow(request, normOf)];
    if (!attributes?.outcome) return [];
    const isStale = attributes.outcome === 'stale';
    const flaw = flatten(request).find(({ callee, span }) => (isStale ? behind.has(callee) : span.status === 'error'));
    if (!flaw) return [];
    return [follow(isStale ? { ...flaw, calls: [] } : flaw, normOf)];
  };
  const trails: Trail[] = [];
  for (const request of own.toReversed()) {
    const tooOldMs = trails.length >= ENOUGH ? onsetMs : Date.parse(task.reported_at) - FURTHEST_MS;
    if (request.startMs < tooOldMs) break;
    trails.push(...trailsOf(request));
  }
  return { requests, normOf, path: new Set(own.flatMap(flatten).map(({ callee }) => callee)), trails };
}
