import { mean } from '../../contract/averages.js';
import type { ScrapedSeries } from '../../contract/series.js';

/** A metric to compare, summed over the series that have these labels. */
export interface Watched {
  name: string;
  labels?: Record<string, string>;
  /** A counter is compared by its rate. */
  grows?: true;
  /** The least change that counts. */
  floor: number;
}

export type Direction = 'up' | 'down' | 'still';
type Period = [fromMs: number, toMs: number];

/** Some series, with a time of health and a time of trouble. */
export interface Observation {
  series: ScrapedSeries[];
  before: Period;
  after: Period;
}

const LEAST_SHARE = 0.2;

export const POSTGRESQL: Watched[] = [
  { name: 'pg_stat_database_xact_commit', grows: true, floor: 1 },
  { name: 'pg_stat_database_xact_rollback', grows: true, floor: 0.1 },
  { name: 'pg_stat_database_tup_returned', grows: true, floor: 1 },
  { name: 'pg_stat_database_tup_updated', grows: true, floor: 1 },
  { name: 'pg_stat_database_active_time_seconds_total', grows: true, floor: 0.2 },
  { name: 'pg_stat_database_numbackends', floor: 1 },
  { name: 'pg_stat_activity_count', labels: { state: 'active' }, floor: 1 },
  { name: 'pg_stat_activity_count', labels: { state: 'idle' }, floor: 1 },
  { name: 'pg_stat_activity_count', labels: { wait_event_type: 'Lock' }, floor: 0.2 },
  { name: 'pg_replication_lag_seconds', floor: 1 },
];

export const REDIS: Watched[] = [
  { name: 'redis_commands_processed_total', grows: true, floor: 1 },
  { name: 'redis_keyspace_hits_total', grows: true, floor: 1 },
  { name: 'redis_keyspace_misses_total', grows: true, floor: 1 },
  { name: 'redis_evicted_keys_total', grows: true, floor: 0.1 },
  { name: 'redis_expired_keys_total', grows: true, floor: 1 },
  { name: 'redis_db_keys', floor: 1 },
  { name: 'redis_memory_used_bytes', floor: 1 },
];

/** A gauge counts as 0 at a scrape that lacks it. */
function levelOf(series: ScrapedSeries[], { name, labels = {}, grows }: Watched, [fromMs, toMs]: Period): number {
  const within = (timeMs: number) => timeMs >= fromMs && timeMs <= toMs;
  const scrapes = [...new Set(series.flatMap(({ timesMs }) => timesMs.filter(within)))].sort((a, b) => a - b);
  const own = series.filter(
    (one) => one.name === name && Object.entries(labels).every(([label, value]) => one.labels[label] === value),
  );
  const sums = scrapes.map((timeMs) =>
    own.reduce((sum, { timesMs, values }) => sum + (values[timesMs.indexOf(timeMs)] ?? 0), 0),
  );
  if (!grows) return mean(sums);
  return (1000 * ((sums.at(-1) ?? 0) - (sums[0] ?? 0))) / ((scrapes.at(-1) ?? 0) - (scrapes[0] ?? 0));
}

/** A metric moves if it changes by its floor, and by a fifth of the larger level. */
export function directionOf({ series, before, after }: Observation, watched: Watched): Direction {
  if (!series.some(({ name }) => name === watched.name)) throw new Error(`There is no series ${watched.name}.`);
  const [was, is] = [levelOf(series, watched, before), levelOf(series, watched, after)];
  if (Math.abs(is - was) < Math.max(watched.floor, LEAST_SHARE * Math.max(was, is))) return 'still';
  return is > was ? 'up' : 'down';
}
