import { z } from 'zod';
import { InputError, unknownName } from '../../contract/errors.js';
import { NS_PER_MS } from '../../contract/nanoseconds.js';
import { jaegerReader } from '../readers/jaeger.js';
import { type Fetching, replyAs } from './fetching.js';
import { type Search, searchTraces } from './trace-search.js';

const servicesSchema = z.object({ data: z.array(z.string()).nullable() });
const tracesSchema = z.object({
  data: z.array(z.looseObject({ traceID: z.string() })).nullable(),
  errors: z.array(z.object({ msg: z.string() })).nullish(),
});
/** Jaeger traces the queries that are put to it. */
const ITS_OWN = /^jaeger(?:-query|-all-in-one)?$/;

/** Fetches the traces of one service, or of all, through the API that Jaeger's own UI uses. */
export async function fetchJaeger(fetching: Fetching): Promise<void> {
  const { server, query, file } = fetching;
  const known = replyAs(fetching, servicesSchema, await server.get('/api/services')).data ?? [];
  if (query.service && !known.includes(query.service))
    throw new InputError(`${file.path}: ${unknownName('service', query.service, known)}`);
  const [read, seen] = [jaegerReader(file), new Set<string>()];
  for (const service of query.service ? [query.service] : known.filter((name) => !ITS_OWN.test(name)).sort()) {
    const search: Search<{ traceID: string }> = async (startMs, endMs, limit) => {
      const params = { service, start: startMs * 1000n, end: endMs * 1000n, limit };
      const { data, errors } = replyAs(fetching, tracesSchema, await server.get('/api/traces', params));
      for (const { msg } of errors ?? []) file.warn(`Jaeger reported: ${msg}`);
      return (data ?? []).map((trace) => [trace.traceID, trace]);
    };
    for await (const trace of searchTraces(fetching, NS_PER_MS, search, seen)) read(trace, trace.traceID);
  }
}
