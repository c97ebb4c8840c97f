import { METRIC_NAMES, METRICS } from './metrics.js';

const PODS = ['gateway', 'service', 'database', 'cache', 'queue', 'job'];
const CALLERS = ['gateway', 'service', 'job'];

/** `on` names the kinds of entity that have the column. A rate's name ends in `_per_s`. */
const column = (unit: string, on: string[], meaning: string) => ({ unit, on, meaning });

/** The further columns of a platform case, the same in every one. */
export const PLATFORM_METRICS = {
  ready: column('flag', [...PODS, 'node'], '1 if the pod is sent requests, or the node takes pods.'),
  pods: column('count', [...PODS, 'node'], "The component's pods that are ready, or the pods on a node."),
  pods_wanted: column('count', PODS, "The pods that the component's load calls for, whatever its ceiling."),
  revision: column('count', PODS, 'The revision of its component that the pod runs.'),
  cpu_waiting_ratio: column('ratio', [...PODS, 'node'], "Time spent waiting for one of the node's cores, a second."),
  memory_used_ratio: column('ratio', ['node'], "Share of a node's memory in use."),
  disk_latency_ms: column('ms', ['node'], "The time that a node's disk takes for one read or write."),
  connection_table_ratio: column('ratio', ['node'], "Share of a node's connection table in use."),
  packet_loss_ratio: column(
    'ratio',
    ['zone'],
    'Share of test packets lost between a zone and the one that the instance names.',
  ),
  retransmits_per_s: column('1/s', [...PODS, 'node'], 'Packets that had to be sent to it again.'),
  log_kb_per_s: column('1/s', PODS, 'Kilobytes written to the log. logs.jsonl holds no debug lines.'),
  connections_per_s: column('1/s', CALLERS, 'Connections opened.'),
  lookups_per_s: column('1/s', CALLERS, 'Names looked up.'),
  queries_per_s: column('1/s', ['database'], 'Reads served.'),
  writes_per_s: column('1/s', ['database', 'cache', 'queue'], 'Writes, entries stored or messages accepted.'),
  primary: column('flag', ['database'], '1 on the instance that takes writes.'),
  lag_s: column('s', ['database', 'queue'], "How far a replica, or a queue's slowest consumer, is behind."),
  db_connections: column('count', ['database', ...CALLERS], 'Connections open to a database, or held by a pod.'),
  lock_waits: column('count', ['database'], 'Statements waiting for a lock.'),
  rows_scanned_per_s: column('1/s', ['database'], 'Rows read.'),
  cache_entries: column('count', ['cache'], 'Entries held.'),
  expirations_per_s: column('1/s', ['cache'], 'Entries that were found to have expired.'),
  evictions_per_s: column('1/s', ['cache'], 'Entries that were dropped for want of room.'),
  deliveries_per_s: column('1/s', ['queue'], 'Messages handed to consumers, repeats included.'),
  file_mb: column('MiB', ['job'], 'The size of the file that the job last wrote.'),
  degraded_per_s: column('1/s', [], 'Under "users": requests whose answer was stale or lacked a part.'),
};
export type PlatformMetric = keyof typeof PLATFORM_METRICS;
export const PLATFORM_METRIC_NAMES = Object.keys(PLATFORM_METRICS) as PlatformMetric[];

/** The columns of a platform case. Those of any other simulated case are its first. */
export const ALL_METRICS = { ...METRICS, ...PLATFORM_METRICS };
export type AnyMetric = keyof typeof ALL_METRICS;
export const ALL_METRIC_NAMES: AnyMetric[] = [...METRIC_NAMES, ...PLATFORM_METRIC_NAMES];
export const COLUMN = Object.fromEntries(ALL_METRIC_NAMES.map((name, i) => [name, i])) as Record<AnyMetric, number>;
