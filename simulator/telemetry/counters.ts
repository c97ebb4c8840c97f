/** What service code counts. The last two are gauges; the rest only grow while the process lives. */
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
}

/** What the platform measured over one interval. */
export interface PlatformScrape {
  cpuUs: number;
  throttledUs: number;
  memoryMb: number;
}

/** What a scrape found, before any rate or quantile was taken. */
export interface Counters {
  /** Null if the process, or its sidecar, gave no answer. For a journey, its users' requests since the run began. */
  process: Partial<ProcessScrape> | null;
  /** Null if there is no process. The times are counted since the process started. */
  platform: PlatformScrape | null;
}
