import { z } from 'zod';
import { NS_PER_S } from '../../contract/nanoseconds.js';
import { otlpReader } from '../readers/otlp.js';
import { type Fetching, replyAs } from './fetching.js';
import { NotFound, TooMuch } from './server.js';
import { type Search, searchTraces } from './trace-search.js';

const searchSchema = z.object({
  traces: z.array(z.object({ traceID: z.string().regex(/^[0-9a-f]{1,32}$/i) })).nullish(),
  metrics: z.object({ completedJobs: z.coerce.number(), totalJobs: z.coerce.number() }).partial().optional(),
});

/** Searches with TraceQL, which gives only ids, and then fetches each trace. */
export async function fetchTempo(fetching: Fetching): Promise<void> {
  const { server, query, file } = fetching;
  const read = otlpReader(file, query);
  const search: Search<string> = async (start, end, limit) => {
    const reply = await server.get('/api/search', { q: query.query ?? '{}', start, end, limit, spss: 1 });
    const { traces, metrics } = replyAs(fetching, searchSchema, reply);
    const ids = (traces ?? []).map(({ traceID }) => traceID.padStart(32, '0'));
    if (ids.length < limit && (metrics?.completedJobs ?? Infinity) < (metrics?.totalJobs ?? 0))
      file.warn('Tempo did not finish a search, so traces may be missing.');
    return ids.map((id) => [id, id]);
  };
  for await (const id of searchTraces(fetching, NS_PER_S, search)) {
    try {
      const trace = await server.get(`/api/traces/${id}`);
      file.row(id, () => read(trace, id));
    } catch (error) {
      if (!(error instanceof NotFound || error instanceof TooMuch)) throw error;
      file.unread(
        id,
        error instanceof NotFound ? 'Tempo listed the trace, and did not find it' : 'the trace is too large',
      );
    }
  }
}
