import { Counter, Gauge, Histogram } from 'prom-client';
import type { ProcessScrape, Readings } from '../../simulator/telemetry/counters.js';
import { BUCKET_BOUNDS_US } from '../../simulator/telemetry/histogram.js';

/** One process's Prometheus metrics. */
export class Meters {
  private readonly latency = new Histogram({
    name: 'request_duration_microseconds',
    help: 'Time to answer a request.',
    // Prometheus adds the last bucket, which has no upper bound.
    buckets: BUCKET_BOUNDS_US.slice(0, -1),
    registers: [],
  });
  private readonly errors = new Counter({ name: 'request_errors_total', help: 'Failed requests.', registers: [] });
  private readonly readings = new Gauge({
    name: 'service_reading',
    help: 'What the service code counts.',
    labelNames: ['reading'],
    registers: [],
  });

  served(durationUs: number, failed: boolean): void {
    this.latency.observe(durationUs);
    if (failed) this.errors.inc();
  }

  async scrape(readings: Partial<Readings>): Promise<ProcessScrape> {
    for (const [reading, value] of Object.entries(readings)) this.readings.set({ reading }, value);
    const [latency, errors, gauges] = await Promise.all([this.latency.get(), this.errors.get(), this.readings.get()]);
    const cumulative = latency.values.filter(({ labels }) => 'le' in labels).map(({ value }) => value);
    return {
      latencies: cumulative.map((count, bucket) => count - (cumulative[bucket - 1] ?? 0)),
      errors: errors.values[0]?.value ?? 0,
      readings: Object.fromEntries(gauges.values.map(({ labels, value }) => [labels.reading, value])),
    };
  }
}
