import { type MetricName, type MetricTable, seriesOf } from '../../../contract/metrics.js';
import { USERS } from '../../../contract/telemetry.js';
import { mean } from '../../statistics/summaries.js';
import type { Scale, ScoredSeries } from './metric-ranking.js';
import type { Periods } from './periods.js';

/**
 * The least spread that each metric is given. Without it, a series that was constant is either lost, though a
 * first restart is the best of clues, or infinitely far out, though one stray error means nothing.
 */
const LEAST_SPREAD: Record<string, number> = {
  up: 0.05,
  requests_per_s: 1,
  errors_per_s: 1,
  latency_p50_ms: 5,
  latency_p95_ms: 10,
  latency_p99_ms: 20,
  cpu_cores: 0.02,
  cpu_throttled_ratio: 0.02,
  memory_mb: 10,
  restarts_total: 0.1,
  gc_pause_ms_per_s: 5,
  workers_busy: 0.5,
  queue_depth: 1,
  pool_in_use: 0.5,
  pool_waiting: 0.1,
  outbound_per_s: 2,
  outbound_errors_per_s: 0.2,
  retries_per_s: 0.2,
  cache_hit_ratio: 0.02,
  disk_used_ratio: 0.02,
} satisfies Record<MetricName, number>;

/** Load drifts by more than a short baseline shows, so the spread is also at least this share of the level. */
const LEAST_RELATIVE_SPREAD = 0.5;
/** Gauges that load does not move. */
const STEADY = /^up$|hit_ratio|disk|memory/;
const BAD_WHEN_LOW = /^up$|hit_ratio|success|availab/i;

function leastSpread(metric: string, centre: number): number {
  const known = Object.hasOwn(LEAST_SPREAD, metric) ? LEAST_SPREAD[metric] : undefined;
  // Nothing is known of a collected column's unit.
  if (known === undefined) return 0.01 * Math.abs(centre) || 1;
  return STEADY.test(metric) ? known : Math.max(known, LEAST_RELATIVE_SPREAD * Math.abs(centre));
}

/** Scores each instance's series by how many spreads its mean moved for the worse, best first. */
export function scoreShifts(metrics: MetricTable, { calmUntilMs, onsetMs }: Periods, scale: Scale): ScoredSeries[] {
  const scored = seriesOf(metrics).flatMap(({ component, metric, timesMs, values }) => {
    const before = values.filter((_, i) => (timesMs[i] ?? 0) < calmUntilMs);
    const after = values.filter((_, i) => (timesMs[i] ?? 0) >= onsetMs);
    if (component === USERS || before.length === 0 || after.length === 0) return [];
    const { centre, spread } = scale(before);
    const shift = (mean(after) - centre) / Math.max(spread, leastSpread(metric, centre));
    return { component, metric, score: BAD_WHEN_LOW.test(metric) ? -shift : shift };
  });
  return scored.sort((a, b) => b.score - a.score);
}
