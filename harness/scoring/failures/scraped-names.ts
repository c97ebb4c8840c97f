import type { AnyMetric } from '../../../contract/platform-metrics.js';

const SERVED = /(http|rpc)_server_\w*duration|downstream_rq_total|nginx_http_requests|messaging_process|journey_/;
const STORE_WORK = /xact_commit|redis_commands_processed|messagesin/;
const LATENCY = /(http|rpc)_server_\w*duration|messaging_process|journey_latency|active_time|redis_commands_duration/;
const CALLED = /_client_\w*(operation_|request_)?duration_\w+_(bucket|count|sum)|nginx_upstream_tries/;
const either = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'));

/** A story cites the columns of metrics.csv. These are the scraped series that tell the same, in any stack. */
export const SCRAPED_NAMES: Record<AnyMetric, RegExp> = {
  up: /\bup\b/,
  requests_per_s: either(SERVED, STORE_WORK),
  errors_per_s: either(SERVED, /xact_rollback|redis_errors|failedproducerequests/),
  latency_p50_ms: LATENCY,
  latency_p95_ms: LATENCY,
  latency_p99_ms: LATENCY,
  cpu_cores: /cpu_usage|node_cpu_seconds/,
  cpu_throttled_ratio: /cfs_throttled/,
  memory_mb: /memory_(rss|working_set|used|allocated|MemAvailable)|resident_memory|heap_(inuse|size_used)/,
  restarts_total: /restarts|last_terminated|start_time_seconds/,
  gc_pause_ms_per_s: /_gc_/,
  workers_busy: /active_(threads|requests)|in_flight|downstream_rq_active|connections_writing|pg_stat_activity/,
  queue_depth: /queued|(limiter|threadpool)_queue_size|connections_reading|consumergroup_lag/,
  pool_in_use:
    /acquired_conns|connections_(active|checked_out)|borrowed|total_connections|upstream_(rq_)?active|connection_count/,
  pool_waiting: /pool_acquire_duration|_pending|pool_\w*waiting|upstream_queue_size/,
  outbound_per_s: CALLED,
  outbound_errors_per_s: CALLED,
  retries_per_s: /retry|upstream_tries/,
  cache_hit_ratio: /keyspace_(hits|misses)/,
  disk_used_ratio: /volume_stats_used|filesystem_avail/,
  ready: /status_ready|replicas_(available|ready)|node_status_condition|unschedulable/,
  pods: /status_(current_)?replicas|kube_pod_(info|status)|job_status_active/,
  pods_wanted: /desired_replicas|spec_replicas/,
  revision: /replicas_updated|kube_(pod|replicaset)_owner/,
  cpu_waiting_ratio: /pressure_cpu/,
  memory_used_ratio: /MemAvailable/,
  disk_latency_ms: /disk_write_time/,
  connection_table_ratio: /conntrack/,
  packet_loss_ratio: /smokeping/,
  retransmits_per_s: /RetransSegs|packets_dropped/,
  log_kb_per_s: /container_fs_writes/,
  connections_per_s: /connections_opened|upstream_cx/,
  lookups_per_s: /dns_|resolver_requests/,
  queries_per_s: /xact_commit|tup_returned/,
  writes_per_s: either(STORE_WORK, /tup_updated/),
  primary: /is_replica/,
  lag_s: /_lag/,
  db_connections: /numbackends|pg_stat_activity|hikaricp_connections_active|connection_count|checked_out/,
  lock_waits: /pg_stat_activity/,
  rows_scanned_per_s: /tup_returned/,
  cache_entries: /redis_db_keys/,
  expirations_per_s: /expired_keys/,
  evictions_per_s: /evicted_keys/,
  deliveries_per_s: /messages_fetched/,
  file_mb: /output_file_size/,
  degraded_per_s: /journey_requests/,
};

/** Whether a query names a series that tells what a column does. */
export function asksFor(metric: string, query: string): boolean {
  return Object.hasOwn(SCRAPED_NAMES, metric) && SCRAPED_NAMES[metric as AnyMetric].test(query);
}
