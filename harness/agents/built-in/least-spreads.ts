import type { MetricName } from '../../../contract/metrics.js';
import type { AnyMetric } from '../../../contract/platform-metrics.js';

export type LeastSpreads = Record<MetricName, number>;
export type PlatformSpreads = Record<AnyMetric, number>;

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

export const IGNORED = Number.POSITIVE_INFINITY;

export const PLATFORM_NOISE: PlatformSpreads = {
  ...NOISE,
  ready: 0.05,
  pods: 0.5,
  pods_wanted: 0.5,
  revision: 1,
  cpu_waiting_ratio: 0.05,
  memory_used_ratio: 0.05,
  disk_latency_ms: 1,
  connection_table_ratio: 0.05,
  packet_loss_ratio: 0.005,
  retransmits_per_s: 1,
  log_kb_per_s: 50,
  connections_per_s: 2,
  lookups_per_s: 4,
  queries_per_s: 1,
  writes_per_s: 1,
  primary: 0.5,
  lag_s: 1,
  db_connections: 2,
  lock_waits: 0.1,
  rows_scanned_per_s: 2000,
  cache_entries: 50,
  expirations_per_s: 0.5,
  evictions_per_s: 0.1,
  deliveries_per_s: 1,
  file_mb: 2,
  degraded_per_s: 0.2,
};

// The same for ranking components, as bench/least-spreads.ts found them for each agent on validation cases.

export const FOR_N_SIGMA: LeastSpreads = {
  ...NOISE,
  requests_per_s: 64,
  errors_per_s: 0.125,
  latency_p99_ms: 2.5,
  memory_mb: 1.25,
  restarts_total: 1.6,
  gc_pause_ms_per_s: 0.625,
  queue_depth: 0.25,
  pool_in_use: 32,
  pool_waiting: 1.6,
  outbound_errors_per_s: 3.2,
  retries_per_s: 0.4,
  cache_hit_ratio: 0.005,
  disk_used_ratio: 0.0003125,
};

export const FOR_ROBUST_SCALE: LeastSpreads = {
  ...NOISE,
  up: 0.003125,
  requests_per_s: IGNORED,
  errors_per_s: 0.03125,
  latency_p50_ms: 320,
  latency_p95_ms: IGNORED,
  latency_p99_ms: 640,
  cpu_throttled_ratio: 0.00125,
  memory_mb: 1.25,
  gc_pause_ms_per_s: 0.078125,
  pool_in_use: IGNORED,
  pool_waiting: 6.4,
  outbound_per_s: 1,
  retries_per_s: 0.025,
  cache_hit_ratio: 0.00125,
  disk_used_ratio: 0.0003125,
};

export const FOR_ALERT_COUNT: LeastSpreads = {
  ...NOISE,
  requests_per_s: 8,
  errors_per_s: 0.5,
  latency_p95_ms: IGNORED,
  latency_p99_ms: IGNORED,
  cpu_cores: 1.28,
  memory_mb: 80,
  gc_pause_ms_per_s: 40,
  workers_busy: 16,
  queue_depth: 0.015625,
  pool_in_use: 16,
  outbound_per_s: 16,
  outbound_errors_per_s: 12.8,
  retries_per_s: 3.2,
  disk_used_ratio: 0.01,
};
