import { USERS } from '../../contract/telemetry.js';
import { type Recording, type Sample, userRequests } from '../recording.js';
import type { Stage } from '../stage.js';
import { emptyHistogram, observe } from './histogram.js';
import { emptyRow, putRequests } from './scrape.js';

/** The journeys' metrics as users saw them, made from the root spans. A runtime adds these to its samples. */
export function journeySamples({ system, durationUs, scrapeEveryUs }: Stage, recording: Recording): Sample[] {
  const intervals = Math.floor(durationUs / scrapeEveryUs);
  const tallies = new Map(
    Object.keys(system.journeys).map((journey) => [
      journey,
      Array.from({ length: intervals }, () => ({ latencies: emptyHistogram(), errors: 0 })),
    ]),
  );
  for (const span of userRequests(recording)) {
    const tally = tallies.get(span.instance)?.[Math.floor((span.startUs + span.durationUs) / scrapeEveryUs)];
    if (!tally) continue;
    observe(tally.latencies, span.durationUs);
    if (span.code) tally.errors++;
  }
  const samples: Sample[] = [];
  for (const [instance, series] of tallies) {
    let sum = { latencies: emptyHistogram(), errors: 0 };
    for (const [i, { latencies, errors }] of series.entries()) {
      sum = {
        latencies: sum.latencies.map((count, bucket) => count + (latencies[bucket] ?? 0)),
        errors: sum.errors + errors,
      };
      const counters = { process: sum, platform: null };
      const values = putRequests(emptyRow(), latencies, errors, scrapeEveryUs);
      samples.push({ timeUs: (i + 1) * scrapeEveryUs, component: USERS, instance, values, counters });
    }
  }
  return samples;
}
