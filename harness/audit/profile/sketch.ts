import type { Series } from '../../../contract/metrics.js';

const BUCKETS = 256;
const MIN_MOVES = 100;

/** FNV-1a with a final mix, since the low bits choose the bucket. */
function hash(text: string): number {
  let state = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) state = Math.imul(state ^ text.charCodeAt(i), 0x01000193);
  state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  return (state ^ (state >>> 13)) >>> 0;
}

/**
 * A unit vector that sums up which way each series moved at each step. Two recordings agree on about half of those
 * moves, and a copy on nearly all, even if it is shifted in time, rescaled or lightly jittered. It starts just before
 * the report, because collected incidents can share one baseline. Undefined if too little moves to tell.
 */
export function sketchOf(allSeries: readonly Series[], reportedAtMs: number): number[] | undefined {
  const sums = new Array<number>(BUCKETS).fill(0);
  let moves = 0;
  for (const { component, instance, metric, timesMs, values } of allSeries) {
    const first = Math.max(1, timesMs.findLastIndex((timeMs) => timeMs <= reportedAtMs) - 1);
    for (let i = first; i < values.length; i++) {
      const move = Math.sign((values[i] ?? 0) - (values[i - 1] ?? 0));
      if (move === 0) continue;
      const mixed = hash(`${i - first} ${component} ${instance} ${metric}`);
      sums[mixed % BUCKETS] = (sums[mixed % BUCKETS] ?? 0) + (mixed >>> 31 ? move : -move);
      moves++;
    }
  }
  const length = Math.hypot(...sums);
  return moves >= MIN_MOVES && length > 0 ? sums.map((sum) => sum / length) : undefined;
}

export function similarity(a: readonly number[], b: readonly number[]): number {
  let product = 0;
  for (let i = 0; i < BUCKETS; i++) product += (a[i] ?? 0) * (b[i] ?? 0);
  return product;
}
