import type { Sample } from '../simulator/recording.js';
import { ROUTE_BOUNDS_US } from '../simulator/telemetry/routes.js';

export interface CallCount {
  calls: number;
  /** Those that failed or were slow. */
  bad: number;
}

/** Counts a component's calls to one peer from its pods' own histograms, as anyone who reads the scrapes could. */
export class CallWatch {
  private read = 0;
  /** By process: its counts at its last scrape. */
  private readonly last = new Map<string, CallCount>();

  constructor(
    private readonly caller: string,
    readonly peer: string,
    private readonly slowMs: number,
  ) {}

  /** The calls in the samples that are new since the last look. */
  look(samples: readonly Sample[]): CallCount {
    const added = { calls: 0, bad: 0 };
    for (const { component, instance, counters } of samples.slice(this.read)) {
      const routes = component === this.caller && counters?.process?.routes;
      if (!routes) continue;
      const now = { calls: 0, bad: 0 };
      for (const { buckets, code } of routes.filter(({ peer }) => peer === this.peer)) {
        for (const [bucket, count] of buckets.entries()) {
          now.calls += count;
          if (code !== null || (ROUTE_BOUNDS_US[bucket - 1] ?? 0) >= 1000 * this.slowMs) now.bad += count;
        }
      }
      const process = `${instance} ${counters.startedAtUs}`;
      added.calls += now.calls - (this.last.get(process)?.calls ?? 0);
      added.bad += now.bad - (this.last.get(process)?.bad ?? 0);
      this.last.set(process, now);
    }
    this.read = samples.length;
    return added;
  }
}
