import { METRIC_NAMES, type MetricName } from '../../contract/metrics.js';
import type { SystemKind } from '../../contract/system.js';
import type { Sample } from '../recording.js';
import { Sidecar } from '../subsystems/sidecar.js';
import type { PlatformScrape, ProcessScrape, Readings } from './counters.js';
import { quantileMs } from './histogram.js';

export type Values = Partial<Record<MetricName, number | null>>;

/** Keeps about three significant digits, as dashboards do. */
export function toColumns(values: Values): Sample['values'] {
  return METRIC_NAMES.map((name) => {
    const value = values[name];
    if (value === undefined || value === null) return null;
    const scale = value >= 100 ? 1 : value >= 10 ? 10 : value >= 1 ? 100 : value >= 0.1 ? 1000 : 10_000;
    return Math.round(value * scale) / scale;
  });
}

export function requestValues(latencies: readonly number[], errors: number, intervalUs: number): Values {
  const total = latencies.reduce((sum, count) => sum + count, 0);
  return {
    requests_per_s: (1e6 * total) / intervalUs,
    errors_per_s: (1e6 * errors) / intervalUs,
    latency_p50_ms: quantileMs(latencies, total, 0.5),
    latency_p95_ms: quantileMs(latencies, total, 0.95),
    latency_p99_ms: quantileMs(latencies, total, 0.99),
  };
}

/** Turns one instance's successive scrapes into samples. Both runtimes use it, so their columns mean the same. */
export class Scraper {
  readonly sidecar = new Sidecar();
  private previous: ProcessScrape | null = null;
  private previousAtUs = 0;
  private restarts = 0;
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
    this.previous = null;
    this.previousAtUs = nowUs;
    this.cpuUs = 0;
    this.throttledUs = 0;
    if (afterCrash) this.restarts++;
  }

  /** `platform` is null if there is no process, and `answer` is null if it gave none. */
  sample(timeUs: number, platform: PlatformScrape | null, answer: ProcessScrape | null): Sample {
    const process = this.sidecar.answers(timeUs) ? answer : null;
    const values: Values = process ? this.processValues(timeUs, process) : {};
    values.up = process ? 1 : 0;
    values.restarts_total = this.restarts + this.sidecar.restarts;
    if (platform) {
      values.cpu_cores = platform.cpuUs / this.intervalUs;
      values.cpu_throttled_ratio = Math.min(1, platform.throttledUs / this.intervalUs);
      values.memory_mb = platform.memoryMb;
      this.cpuUs += platform.cpuUs;
      this.throttledUs += platform.throttledUs;
    }
    const { component, instance, cpuUs, throttledUs } = this;
    const counters = { process, platform: platform && { cpuUs, throttledUs, memoryMb: platform.memoryMb } };
    return { timeUs, component, instance, values: toColumns(values), counters };
  }

  private processValues(timeUs: number, scrape: ProcessScrape): Values {
    const { previous, kind } = this;
    const elapsedUs = Math.max(this.intervalUs, timeUs - this.previousAtUs);
    this.previous = scrape;
    this.previousAtUs = timeUs;
    const grown = (name: keyof Readings) => scrape.readings[name] - (previous?.readings[name] ?? 0);
    const latencies = scrape.latencies.map((count, bucket) => count - (previous?.latencies[bucket] ?? 0));
    const values = requestValues(latencies, scrape.errors - (previous?.errors ?? 0), elapsedUs);
    values.workers_busy = grown('workerUseUs') / elapsedUs;
    values.queue_depth = scrape.readings.queueDepth;
    if (kind === 'database') values.disk_used_ratio = scrape.readings.diskUsedRatio;
    else if (kind === 'cache')
      values.cache_hit_ratio = grown('cacheReads') > 0 ? grown('cacheHits') / grown('cacheReads') : null;
    else {
      values.gc_pause_ms_per_s = (1000 * grown('gcPauseUs')) / elapsedUs;
      values.pool_in_use = grown('poolUseUs') / elapsedUs;
      values.pool_waiting = grown('poolWaitUs') / elapsedUs;
      values.outbound_per_s = (1e6 * grown('outbound')) / elapsedUs;
      values.outbound_errors_per_s = (1e6 * grown('outboundErrors')) / elapsedUs;
      values.retries_per_s = (1e6 * grown('retries')) / elapsedUs;
    }
    return values;
  }
}
