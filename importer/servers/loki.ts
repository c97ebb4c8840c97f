import { z } from 'zod';
import { InputError } from '../../contract/errors.js';
import { isoOfNs, NS_PER_S } from '../../contract/nanoseconds.js';
import { TimeReader } from '../files/times.js';
import { LogRows } from '../readers/logs/rows.js';
import { lokiReader } from '../readers/loki.js';
import { byText, type Fetching, replyAs } from './fetching.js';
import { fetchSeries } from './series.js';
import { TooMuch } from './server.js';

const PATH = '/loki/api/v1/query_range';
const replySchema = z.object({
  warnings: z.array(z.string()).nullish(),
  data: z.object({
    result: z.array(
      z.object({
        stream: z.record(z.string(), z.string()),
        values: z.array(z.tuple([z.string().regex(/^\d+$/), z.string()], z.unknown())),
      }),
    ),
  }),
});

/** A page's entries, in an order that does not depend on the server's. */
function entriesOf({ data }: z.infer<typeof replySchema>) {
  const streams = data.result.map((item) => ({ ...item, name: JSON.stringify(Object.entries(item.stream).sort()) }));
  return streams
    .sort((a, b) => byText(a.name, b.name))
    .flatMap(({ name, stream, values }) =>
      values.map((value) => ({ timeNs: BigInt(value[0]), key: name + JSON.stringify(value), stream, value })),
    );
}

/** Fetches log lines, oldest first. A page may end among the lines of one instant, so the next begins at it. */
export async function fetchLoki(fetching: Fetching): Promise<void> {
  const { server, query, window, file } = fetching;
  const logql = query.query ?? '';
  if (!/^[\s(]*\{/.test(logql)) return fetchSeries(fetching, PATH, String);
  const read = lokiReader(new LogRows(file, new TimeReader(), query));
  // Loki leaves out the end of a range.
  const afterNs = window.endNs + 1n;
  let [start, rangeNs, limit] = [window.startNs, afterNs - window.startNs, query.page_size];
  let seen = new Set<string>();
  while (start < afterNs) {
    const end = start + rangeNs < afterNs ? start + rangeNs : afterNs;
    let reply: z.infer<typeof replySchema>;
    try {
      reply = replyAs(
        fetching,
        replySchema,
        await server.get(PATH, { query: logql, start, end, limit, direction: 'forward' }),
      );
    } catch (error) {
      if (!(error instanceof TooMuch)) throw error;
      if (/entries limit|message larger/.test(error.message) && limit > 2) limit = Math.ceil(limit / 2);
      else if (end - start > NS_PER_S) rangeNs = (end - start) / 2n;
      else throw error;
      continue;
    }
    for (const warning of reply.warnings ?? []) file.warn(`Loki warned: ${warning}`);
    const entries = entriesOf(reply);
    const fresh = entries.filter(({ key, timeNs }) => timeNs >= start && !seen.has(key));
    for (const { stream, value } of fresh) read({ stream, values: [value] }, value[0]);
    if (fresh.length === 0 && entries.length >= limit) {
      throw new InputError(
        `${file.path}: ${limit} or more lines have the time ${isoOfNs(start)}, and Loki cannot page among them. Raise "page_size", or narrow the query.`,
      );
    }
    // A short page proves nothing, since a proxy may lower the limit in silence.
    if (fresh.length === 0) start = end;
    for (const { timeNs } of fresh) if (timeNs > start) start = timeNs;
    seen = new Set(entries.flatMap(({ key, timeNs }) => (timeNs === start ? key : [])));
  }
}
