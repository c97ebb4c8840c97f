import { sum } from '../../contract/averages.js';
import { METRIC_NAMES } from '../../contract/metrics.js';
import { COLUMN } from '../../contract/platform-metrics.js';
import type { SystemKind } from '../../contract/system.js';
import { isRate } from '../added/additions.js';
import type { Sample } from '../recording.js';
import { Sidecar } from '../subsystems/sidecar.js';
import type { PlatformScrape, ProcessScrape } from './counters.js';
import { emptyHistogram, quantileMs } from './histogram.js';

type Row = Sample['values'];

export const emptyRow = (): Row => new Array<number | null>(METRIC_NAMES.length).fill(null);

/** Keeps about three significant digits, as dashboards do. */
function rounded(value: number): number {
  const scale = value >= 100 ? 1 : value >= 10 ? 10 : value >= 1 ? 100 : value >= 0.1 ? 1000 : 10_000;
  return Math.round(value * scale) / scale;
}

export function put(row: Row, column: number, value: number | null): void {
  if (value !== null) row[column] = rounded(value);
}

/** Fills in the columns of the requests that ended in one interval. */
export function putRequests(row: Row, latencies: readonly number[], errors: number, intervalUs: number): Row {
  const total = sum(latencies);
  put(row, COLUMN.requests_per_s, (1e6 * total) / intervalUs);
  put(row, COLUMN.errors_per_s, (1e6 * errors) / intervalUs);
  put(row, COLUMN.latency_p50_ms, quantileMs(latencies, total, 0.5));
  put(row, COLUMN.latency_p95_ms, quantileMs(latencies, total, 0.95));
  put(row, COLUMN.latency_p99_ms, quantileMs(latencies, total, 0.99));
  return row;
}

const UNCOUNTED: ProcessScrape = {
  readings: {
    outbound: 0,
    outboundErrors: 0,
    retries: 0,
    cacheReads: 0,
    cacheHits: 0,
    gcPauseUs: 0,
    workerUseUs: 0,
    poolUseUs: 0,
    poolWaitUs: 0,
    queueDepth: 0,
    diskUsedRatio: 0,
  },
  latencies: emptyHistogram(),
  errors: 0,
};

/** Turns one instance's successive scrapes into samples. Both runtimes use it, so their columns mean the same. */
export class Scraper {
  readonly sidecar = new Sidecar();
  private previous = UNCOUNTED;
  private readonly latencies = emptyHistogram();
  private previousAtUs = 0;
  /** Of the process itself. */
  restarts = 0;
  startedAtUs = 0;
  private cpuUs = 0;
  private throttledUs = 0;

  constructor(
    private readonly component: string,
    private readonly instance: string,
    private readonly kind: SystemKind,
    private readonly intervalUs: number,
  ) {}

  /** A new process counts from zero. A start after a crash is a restart; one after a stop is not. */
  started(nowUs: number, afterCrash: boolean): void {
    this.previous = UNCOUNTED;
    this.previousAtUs = nowUs;
    this.startedAtUs = nowUs;
    this.cpuUs = 0;
    this.throttledUs = 0;
    if (afterCrash) this.restarts++;
  }

  /** `platform` is null if there is no process, and `answer` is null if it gave none. */
  sample(timeUs: number, platform: PlatformScrape | null, answer: ProcessScrape | null): Sample {
    const process = this.sidecar.answers(timeUs) ? answer : null;
    const values = emptyRow();
    const added = process?.added && this.addedValues(timeUs, process.added);
    if (process) this.putProcess(values, timeUs, process);
    put(values, COLUMN.up, process ? 1 : 0);
    put(values, COLUMN.restarts_total, this.restarts + this.sidecar.restarts);
    if (platform) {
      put(values, COLUMN.cpu_cores, platform.cpuUs / this.intervalUs);
      put(values, COLUMN.cpu_throttled_ratio, Math.min(1, platform.throttledUs / this.intervalUs));
      put(values, COLUMN.memory_mb, platform.memoryMb);
      this.cpuUs += platform.cpuUs;
      this.throttledUs += platform.throttledUs;
    }
    const { component, instance, cpuUs, throttledUs, startedAtUs } = this;
    const counters = { process, platform: platform && { ...platform, cpuUs, throttledUs }, startedAtUs };
    return { timeUs, component, instance, values, counters, ...(added && { added }) };
  }

  private elapsedUs(timeUs: number): number {
    return Math.max(this.intervalUs, timeUs - this.previousAtUs);
  }

  private addedValues(timeUs: number, tallies: Record<string, number>): Record<string, number> {
    const perS = (name: string, count: number) =>
      (1e6 * (count - (this.previous.added?.[name] ?? 0))) / this.elapsedUs(timeUs);
    return Object.fromEntries(
      Object.entries(tallies).map(([name, tally]) => [name, rounded(isRate(name) ? perS(name, tally) : tally)]),
    );
  }

  private putProcess(row: Row, timeUs: number, scrape: ProcessScrape): void {
    const { previous, kind, latencies } = this;
    const elapsedUs = this.elapsedUs(timeUs);
    this.previous = scrape;
    this.previousAtUs = timeUs;
    for (let i = 0; i < latencies.length; i++) latencies[i] = (scrape.latencies[i] ?? 0) - (previous.latencies[i] ?? 0);
    putRequests(row, latencies, scrape.errors - previous.errors, elapsedUs);
    const now = scrape.readings;
    const was = previous.readings;
    put(row, COLUMN.workers_busy, (now.workerUseUs - was.workerUseUs) / elapsedUs);
    put(row, COLUMN.queue_depth, now.queueDepth);
    if (kind === 'database') put(row, COLUMN.disk_used_ratio, now.diskUsedRatio);
    else if (kind === 'cache') {
      const reads = now.cacheReads - was.cacheReads;
      put(row, COLUMN.cache_hit_ratio, reads > 0 ? (now.cacheHits - was.cacheHits) / reads : null);
    } else {
      put(row, COLUMN.gc_pause_ms_per_s, (1000 * (now.gcPauseUs - was.gcPauseUs)) / elapsedUs);
      put(row, COLUMN.pool_in_use, (now.poolUseUs - was.poolUseUs) / elapsedUs);
      put(row, COLUMN.pool_waiting, (now.poolWaitUs - was.poolWaitUs) / elapsedUs);
      put(row, COLUMN.outbound_per_s, (1e6 * (now.outbound - was.outbound)) / elapsedUs);
      put(row, COLUMN.outbound_errors_per_s, (1e6 * (now.outboundErrors - was.outboundErrors)) / elapsedUs);
      put(row, COLUMN.retries_per_s, (1e6 * (now.retries - was.retries)) / elapsedUs);
    }
  }
}
