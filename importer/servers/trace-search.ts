import { InputError } from '../../contract/errors.js';
import { byText, type Fetching } from './fetching.js';
import { TooMuch } from './server.js';

const MAX_TRACES = 200_000;

/** Asks for the traces between two times, both included, by their ids. */
export type Search<T> = (start: bigint, end: bigint, limit: number) => Promise<[id: string, trace: T][]>;

/**
 * Every trace in the window, once. Jaeger and Tempo have no pages, and give any traces up to a limit, so a range
 * that fills the limit is halved. `unitNs` is the finest time that the server takes.
 */
export async function* searchTraces<T>(
  { query, window, file }: Fetching,
  unitNs: bigint,
  search: Search<T>,
  seen = new Set<string>(),
): AsyncGenerator<T> {
  let pageSize = query.page_size;
  const ranges = [{ start: window.startNs / unitNs, end: window.endNs / unitNs + 1n, limit: 0 }];
  for (let range = ranges.pop(); range; range = ranges.pop()) {
    const { start, end } = range;
    const limit = range.limit || pageSize;
    const canHalve = end - start > 1n;
    let found: [string, T][] | undefined;
    try {
      found = await search(start, end, limit);
    } catch (error) {
      if (!(error instanceof TooMuch)) throw error;
      const isOfLimit = /max(?:imum)?[ _](?:result[ _])?limit/i.test(error.message);
      if (range.limit || (isOfLimit ? pageSize <= 2 : !canHalve)) throw error;
      if (isOfLimit) {
        pageSize = Math.ceil(pageSize / 2);
        ranges.push(range);
        continue;
      }
    }
    if (found && found.length < limit) {
      for (const [id, trace] of found.sort(([a], [b]) => byText(a, b))) if (seen.size < seen.add(id).size) yield trace;
    } else if (canHalve) {
      const middle = (start + end) / 2n;
      ranges.push({ start: middle, end, limit: 0 }, { start, end: middle, limit: 0 });
    } else ranges.push({ start, end, limit: limit * 2 });
    if (seen.size > MAX_TRACES || limit > MAX_TRACES)
      throw new InputError(`${file.path}: it matches over ${MAX_TRACES} traces. Narrow the query or the window.`);
  }
}
