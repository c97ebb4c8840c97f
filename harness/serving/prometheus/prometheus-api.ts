import { type Api, free, json, type Query, Refusal, Reply, type Routes, routed } from '../api.js';
import { type CaseClock, SECOND_US, timeParam } from '../times.js';
import { movedQuery } from './move-query.js';

const LARGEST_REPLY_CHARS = 32 << 20;
const ERROR_TYPES: Record<number, string> = { 400: 'bad_data', 404: 'not_found', 422: 'execution' };

type Sample = [timeS: number, value: string];
interface Answer {
  data?: { resultType: string; result: Sample | { value?: Sample; values?: Sample[] }[] };
}

/** Passes queries to a real Prometheus, which holds the case `movedS` earlier than the agent sees it. */
export function prometheusApi(url: string, clock: CaseClock, movedS: number, supplied: Routes): Api {
  const stored = (us: number) => (us / SECOND_US - movedS).toFixed(3);

  async function pass({ path }: Query, params: URLSearchParams): Promise<Reply> {
    const response = await (path.includes('/query')
      ? fetch(url + path, { method: 'POST', body: params })
      : fetch(`${url}${path}?${params}`));
    let text = '';
    for await (const chunk of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      text += chunk;
      if (text.length > LARGEST_REPLY_CHARS) throw new Refusal(422, 'the answer is too large. Narrow the query');
    }
    return new Reply(text, response.headers.get('content-type') ?? undefined, response.status);
  }

  function withRange({ params }: Query): URLSearchParams {
    const [startUs, endUs] = ['start', 'end'].map((name) => timeParam(params, name, SECOND_US));
    const [fromUs, toUs] = clock.range(startUs, endUs);
    const moved = new URLSearchParams(params);
    if (startUs !== undefined) moved.set('start', stored(fromUs));
    if (endUs !== undefined) moved.set('end', stored(toUs));
    return moved;
  }

  async function evaluate(query: Query, params: URLSearchParams): Promise<Reply> {
    params.set('query', movedQuery(params.get('query') ?? '', movedS, clock.nowUs / SECOND_US));
    const reply = await pass(query, params);
    if (reply.status !== 200) return reply;
    const answer: Answer = JSON.parse(reply.text);
    const { resultType, result = [] } = answer.data ?? {};
    const samples = ['scalar', 'string'].includes(`${resultType}`)
      ? [result as Sample]
      : (result as { value: Sample; values?: Sample[] }[]).flatMap(({ value, values }) => values ?? [value]);
    for (const sample of samples) sample[0] = Math.round(1000 * (sample[0] + movedS)) / 1000;
    return json(answer);
  }

  function instant(query: Query): Promise<Reply> {
    const params = new URLSearchParams(query.params);
    params.set('time', stored(clock.instant(timeParam(params, 'time', SECOND_US))));
    return evaluate(query, params);
  }

  const list = (query: Query) => pass(query, withRange(query));
  return {
    answer: routed({
      ...supplied,
      '/api/v1/query': instant,
      '/api/v1/query_range': (query) => evaluate(query, withRange(query)),
      '/api/v1/series': list,
      '/api/v1/labels': list,
      '/api/v1/label/*/values': list,
      '/api/v1/format_query': (query) => pass(query, query.params),
      '/api/v1/status/buildinfo': async (query) => free(await pass(query, query.params)),
    }),
    refuse: ({ status, message }) =>
      json({ status: 'error', errorType: ERROR_TYPES[status] ?? 'unavailable', error: message }, status),
  };
}
