import { PLATFORM_METRIC_NAMES, type PlatformMetric } from '../../contract/platform-metrics.js';
import type { RouteCount } from './routes.js';

/** On a platform: a process's own figures, by the column that shows them. That of a rate is a count since it started. */
export type Tallies = Record<PlatformMetric, number> & {
  /** Users' messages that a queue has yet to deliver. No column shows it. */
  owed: number;
};

export const newTallies = () =>
  Object.fromEntries([...PLATFORM_METRIC_NAMES, 'owed'].map((name) => [name, 0])) as Tallies;

/** What service code counts. The queue's depth and the disk's use are gauges; the rest only grow while the process lives. */
export interface Readings {
  outbound: number;
  outboundErrors: number;
  retries: number;
  cacheReads: number;
  cacheHits: number;
  gcPauseUs: number;
  workerUseUs: number;
  poolUseUs: number;
  poolWaitUs: number;
  queueDepth: number;
  diskUsedRatio: number;
}

/** What a process reports when scraped, counted since it started. */
export interface ProcessScrape {
  readings: Readings;
  /** Finished requests in each bucket of BUCKET_BOUNDS_US. */
  latencies: readonly number[];
  errors: number;
  tallies?: Tallies | undefined;
  routes?: RouteCount[] | undefined;
  /** Likewise, those of the catalog's own subsystems. */
  added?: Record<string, number> | undefined;
}

/** What the platform measured over one interval. */
export interface PlatformScrape {
  cpuUs: number;
  throttledUs: number;
  memoryMb: number;
  /** Time spent waiting for a core of the node. It is that of one interval. */
  waitedUs?: number | undefined;
}

/** What a scrape found, before any rate or quantile was taken. */
export interface Counters {
  /** Null if the process, or its sidecar, gave no answer. For a journey, its users' requests since the run began. */
  process: Partial<ProcessScrape> | null;
  /** Null if there is no process. The times are counted since the process started. */
  platform: PlatformScrape | null;
  /** When the process started. */
  startedAtUs?: number;
}
