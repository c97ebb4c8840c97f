import type { Reply } from '../failures.js';
import type { SpanSource, SpanWriter } from '../span-table.js';

/** Upper bounds of the buckets. One more takes everything above the last. */
export const ROUTE_BOUNDS_US = [5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000].map((ms) => 1000 * ms);

/** The calls of one operation, served or made, that ended in one way since the process started. */
export interface RouteCount extends Pick<SpanSource, 'name' | 'kind' | 'peer'> {
  code: string | null;
  failure?: Reply;
  buckets: number[];
  sumUs: number;
}

/** Counts each span as it passes on. */
class CountingWriter implements SpanWriter {
  readonly counts: RouteCount[] = [];

  constructor(
    private readonly source: SpanSource,
    private readonly next: SpanWriter,
  ) {}

  write(
    trace: number,
    id: number,
    parent: number,
    startUs: number,
    durationUs: number,
    code: string | null,
    attempt: number,
    reply?: Reply,
  ): void {
    const count = this.countOf(code, code === null ? undefined : reply);
    let bucket = 0;
    while (bucket < ROUTE_BOUNDS_US.length && durationUs > (ROUTE_BOUNDS_US[bucket] as number)) bucket++;
    count.buckets[bucket] = (count.buckets[bucket] as number) + 1;
    count.sumUs += durationUs;
    this.next.write(trace, id, parent, startUs, durationUs, code, attempt);
  }

  private countOf(code: string | null, failure: Reply | undefined): RouteCount {
    for (const count of this.counts) if (count.code === code && count.failure === failure) return count;
    const { name, kind, peer } = this.source;
    const count = { name, kind, peer, code, failure, buckets: new Array(ROUTE_BOUNDS_US.length + 1).fill(0), sumUs: 0 };
    this.counts.push(count);
    return count;
  }
}

/** On a platform: a process's histograms, by operation and status. */
export class Routes {
  private readonly writers = new Map<string, CountingWriter>();

  counting(source: SpanSource, next: SpanWriter): SpanWriter {
    const key = `${source.kind} ${source.peer} ${source.name}`;
    const writer = this.writers.get(key) ?? new CountingWriter(source, next);
    this.writers.set(key, writer);
    return writer;
  }

  snapshot(): RouteCount[] {
    const all: RouteCount[] = [];
    for (const { counts } of this.writers.values())
      for (const count of counts) all.push({ ...count, buckets: count.buckets.slice() });
    return all;
  }
}
