import { ALL_METRIC_NAMES, COLUMN } from '../../contract/platform-metrics.js';
import { USERS } from '../../contract/telemetry.js';
import { isBlemishCode } from '../failures.js';
import { type Recording, type Sample, userRequests } from '../recording.js';
import type { Stage } from '../stage.js';
import { emptyHistogram, observe } from './histogram.js';
import { emptyRow, put, putRequests } from './scrape.js';

/** The journeys' metrics as users saw them, made from the root spans. A runtime adds these to its samples. */
export function journeySamples({ system, durationUs, scrapeEveryUs }: Stage, recording: Recording): Sample[] {
  const intervals = Math.floor(durationUs / scrapeEveryUs);
  const tallies = new Map(
    Object.keys(system.journeys).map((journey) => [
      journey,
      Array.from({ length: intervals }, () => ({ latencies: emptyHistogram(), errors: 0, degraded: 0 })),
    ]),
  );
  for (const span of userRequests(recording)) {
    const tally = tallies.get(span.instance)?.[Math.floor((span.startUs + span.durationUs) / scrapeEveryUs)];
    if (!tally) continue;
    observe(tally.latencies, span.durationUs);
    if (isBlemishCode(span.code)) tally.degraded++;
    else if (span.code) tally.errors++;
  }
  const samples: Sample[] = [];
  for (const [instance, series] of tallies) {
    let sum = { latencies: emptyHistogram(), errors: 0 };
    for (const [i, { latencies, errors, degraded }] of series.entries()) {
      sum = {
        latencies: sum.latencies.map((count, bucket) => count + (latencies[bucket] ?? 0)),
        errors: sum.errors + errors,
      };
      const counters = { process: sum, platform: null };
      const values = putRequests(
        system.platform ? ALL_METRIC_NAMES.map(() => null) : emptyRow(),
        latencies,
        errors,
        scrapeEveryUs,
      );
      if (system.platform) put(values, COLUMN.degraded_per_s, (1e6 * degraded) / scrapeEveryUs);
      samples.push({ timeUs: (i + 1) * scrapeEveryUs, component: USERS, instance, values, counters });
    }
  }
  return samples;
}
