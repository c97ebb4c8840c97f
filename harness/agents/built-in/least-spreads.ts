import type { MetricName } from '../../../contract/metrics.js';

export type LeastSpreads = Record<MetricName, number>;

/**
 * The least spread that each metric is given. Without it, a series that was constant is either lost, though a
 * first restart is the best of clues, or infinitely far out, though one stray error means nothing.
 */
export const NOISE: LeastSpreads = {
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
};

const IGNORED = Number.POSITIVE_INFINITY;

/**
 * The same for ranking components, searched on validation cases. Errors and backlogs, which victims and harmless
 * background work raise as far as a cause does, count for little or nothing. CPU and restarts count for more.
 */
export const FOR_RANKING: LeastSpreads = {
  ...NOISE,
  up: 0.0125,
  restarts_total: 0.025,
  cpu_cores: 0.005,
  pool_waiting: 0.4,
  queue_depth: 64,
  errors_per_s: IGNORED,
};

export const FOR_COUNTING = FOR_RANKING;
