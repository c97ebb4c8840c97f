import { type Query, SERVER_KINDS } from '../../contract/incident.js';
import type { YamlFile } from '../../contract/yaml-file.js';
import type { Input, SourceOptions } from '../source.js';
import type { Fetching } from './fetching.js';
import { fetchJaeger } from './jaeger.js';
import { fetchLoki } from './loki.js';
import { fetchSeries } from './series.js';
import { Server } from './server.js';
import { fetchTempo } from './tempo.js';

const MAX_POINTS = 1_000_000;
const HEADER_TEXT = /^[\x20-\x7e]+$/;

const FETCHERS = {
  prometheus: (fetching: Fetching) => fetchSeries(fetching, '/api/v1/query_range'),
  loki: fetchLoki,
  tempo: fetchTempo,
  jaeger: fetchJaeger,
};

/** Checks one of an incident's queries, before any server is asked. No message quotes what may be a secret. */
export function queryInput(
  yaml: YamlFile,
  query: Query,
  i: number,
  window: Fetching['window'],
  { onNotice }: SourceOptions,
): Input {
  const refuse = (key: string, problem: string) => yaml.error(['queries', i, key], problem);
  const [kind, second] = SERVER_KINDS.filter((name) => query[name]);
  if (!kind || second) throw refuse(second ?? '', `a query needs the address of one of ${SERVER_KINDS.join(', ')}.`);
  const written = query[kind] ?? '';
  const address = /^https?:\/\//i.test(written) && URL.canParse(written) ? new URL(written) : undefined;
  if (!address) throw refuse(kind, 'the address must begin with http:// or https://, as in http://localhost:9090.');
  if (address.username || address.password || address.search)
    throw refuse(kind, 'the address may hold no user, password or parameters. Use "user" and "token_env".');
  if (kind === 'jaeger' && query.query) throw refuse('query', 'Jaeger takes a "service", not a "query".');
  if (kind !== 'jaeger' && query.service)
    throw refuse('service', 'only Jaeger takes a "service". Select it in the "query".');
  if ((kind === 'prometheus' || kind === 'loki') && !query.query) throw refuse(kind, `${kind} needs a "query".`);
  if (Number(window.endNs - window.startNs) / 1e9 / query.step_s > MAX_POINTS)
    throw refuse('step_s', `the window has over ${MAX_POINTS} steps. Raise "step_s".`);
  if (query.tenant && !HEADER_TEXT.test(query.tenant)) throw refuse('tenant', 'a tenant is one line of ASCII.');
  if (query.user && !query.token_env) throw refuse('user', 'a "user" needs "token_env", for its password.');
  if (query.token_env) {
    if (!/^[A-Z_][A-Z\d_]*$/.test(query.token_env))
      throw refuse('token_env', 'token_env is the name of a variable, such as LOKI_TOKEN, and not the token itself.');
    const token = process.env[query.token_env]?.trim();
    if (!token) throw refuse('token_env', `the variable ${query.token_env} is not set.`);
    if (!query.user && !HEADER_TEXT.test(token))
      throw refuse('token_env', `${query.token_env} is not one line of ASCII.`);
  }
  const path = `query ${i + 1} (${address.origin}${address.pathname.replace(/\/$/, '')})`;
  return {
    path,
    read(file) {
      file.format = kind;
      const server = new Server(path, address, query, file.settings.signal);
      return FETCHERS[kind]({ server, query, window, file, onNotice });
    },
  };
}
