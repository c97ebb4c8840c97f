const SMALLEST_US = 250;
const LOG_GROWTH = Math.log(1.25);
const BUCKETS = 56;

/** Upper bounds of the latency buckets. The last bucket also takes everything above it. */
export const BUCKET_BOUNDS_US = Array.from({ length: BUCKETS }, (_, i) =>
  Math.round(SMALLEST_US * Math.exp(i * LOG_GROWTH)),
);

export function emptyHistogram(): number[] {
  return new Array<number>(BUCKETS).fill(0);
}

export function observe(counts: number[], durationUs: number): void {
  const bucket =
    durationUs <= SMALLEST_US ? 0 : Math.min(BUCKETS - 1, Math.ceil(Math.log(durationUs / SMALLEST_US) / LOG_GROWTH));
  counts[bucket] = (counts[bucket] ?? 0) + 1;
}

/** Interpolates within a bucket, as Prometheus does. Null if nothing was counted. */
export function quantileMs(counts: readonly number[], total: number, quantile: number): number | null {
  let rank = quantile * total;
  for (let bucket = 0; bucket < BUCKETS && total > 0; bucket++) {
    const count = counts[bucket] ?? 0;
    if (count > 0 && rank <= count) {
      const lowUs = bucket === 0 ? 0 : (BUCKET_BOUNDS_US[bucket - 1] ?? 0);
      return (lowUs + (((BUCKET_BOUNDS_US[bucket] ?? 0) - lowUs) * rank) / count) / 1000;
    }
    rank -= count;
  }
  return null;
}
