import type { InputFile } from '../files/input-file.js';
import type { Row, Timeline } from './timeline.js';

/** Two files overlap if this share of one's lines, in the time that both cover, is in the other too. */
const OVERLAP_SHARE = 0.8;

/** The lines of one instance in one file. */
interface Stream {
  id: number;
  file: InputFile;
  firstNs: bigint;
  lastNs: bigint;
}

/** Two streams of one instance that cover some of the same time, and their lines in it. */
interface Pair {
  earlier: Stream;
  later: Stream;
  lines: [earlier: number, later: number];
  alike: number;
}

/** The rows of each instant that are alike to the letter, by their stream. */
function* alikeRows(rows: Iterable<Row>): Generator<Map<number, Row[]>> {
  let [timeNs, groups] = [-1n, new Map<string, Map<number, Row[]>>()];
  for (const row of rows) {
    if (row.timeNs !== timeNs) {
      yield* groups.values();
      [timeNs, groups] = [row.timeNs, new Map()];
    }
    const group = groups.get(row.json) ?? new Map<number, Row[]>();
    groups.set(row.json, group);
    if (!group.has(row.stream)) group.set(row.stream, []);
    group.get(row.stream)?.push(row);
  }
  yield* groups.values();
}

/**
 * Drops the lines that a second file repeats. A program may log one line twice in a second, and two replicas may
 * log alike by chance, so a line is a copy only where its files overlap, or its time is finer than a millisecond.
 */
export class LogCopies {
  private readonly instances = new Map<string, Stream[]>();
  private streams = 0;

  /** Notes a line, and gives the number of its stream. Files must come one after another. */
  streamOf(file: InputFile, instance: string, timeNs: bigint): number {
    const streams = this.instances.get(instance) ?? [];
    let stream = streams.at(-1);
    if (stream?.file !== file) {
      stream = { id: this.streams++, file, firstNs: timeNs, lastNs: timeNs };
      this.instances.set(instance, [...streams, stream]);
    }
    if (timeNs < stream.firstNs) stream.firstNs = timeNs;
    if (timeNs > stream.lastNs) stream.lastNs = timeNs;
    return stream.id;
  }

  dropFrom(timeline: Timeline, onCopy: (file: InputFile, timeNs: bigint) => void): void {
    const pairsOf = this.pairs();
    if (pairsOf.size === 0) return;
    for (const group of alikeRows(timeline.drain())) {
      for (const [id, rows] of group) {
        const timeNs = rows[0]?.timeNs ?? 0n;
        for (const pair of pairsOf.get(id) ?? []) {
          const [side, other] = pair.later.id === id ? ([1, pair.earlier] as const) : ([0, pair.later] as const);
          if (timeNs >= other.firstNs && timeNs <= other.lastNs) pair.lines[side] += rows.length;
          if (side === 1) pair.alike += Math.min(rows.length, group.get(other.id)?.length ?? 0);
        }
        for (const row of rows) timeline.add(row);
      }
    }
    for (const group of alikeRows(timeline.drain())) {
      for (const [id, rows] of group) {
        const timeNs = rows[0]?.timeNs ?? 0n;
        const repeated = (pairsOf.get(id) ?? []).filter(
          ({ later, lines, alike }) =>
            later.id === id && (timeNs % 1_000_000n !== 0n || alike >= OVERLAP_SHARE * Math.min(...lines)),
        );
        const copies = Math.max(0, ...repeated.map(({ earlier }) => group.get(earlier.id)?.length ?? 0));
        for (const [i, row] of rows.entries()) {
          if (repeated[0] && i < copies) onCopy(repeated[0].later.file, timeNs);
          else timeline.add(row);
        }
      }
    }
  }

  private pairs(): Map<number, Pair[]> {
    const pairsOf = new Map<number, Pair[]>();
    for (const streams of this.instances.values()) {
      for (const [i, later] of streams.entries()) {
        for (const earlier of streams.slice(0, i)) {
          if (earlier.lastNs < later.firstNs || later.lastNs < earlier.firstNs) continue;
          const pair: Pair = { earlier, later, lines: [0, 0], alike: 0 };
          for (const { id } of [earlier, later]) pairsOf.set(id, [...(pairsOf.get(id) ?? []), pair]);
        }
      }
    }
    return pairsOf;
  }
}
