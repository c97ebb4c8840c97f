import type { Change } from '../../contract/telemetry.js';
import { type Api, decoded, free, json, type Query, Refusal, routed, wholeParam } from './api.js';
import { type CaseClock, timeParam } from './times.js';

const USUAL_ANNOTATIONS = 100;
/** The prefixes under which Grafana passes a request on, by a datasource's uid or its number. */
const PASSED_ON = /^\/api\/datasources\/(?:proxy\/(?:uid\/)?([^/]+)|(?:uid\/)?([^/]+)\/resources)(\/.*)$/;

/** Grafana's routes to datasources, each of which has its type as its uid. Changes are its annotations. */
export function grafanaApi(sources: Record<string, Api>, changes: Change[], clock: CaseClock): Api {
  const all = Object.keys(sources).map((type, i) => ({
    ...{ id: i + 1, uid: type, orgId: 1, name: type.replace(/^./, (letter) => letter.toUpperCase()), type },
    ...{ access: 'proxy', url: `http://${type}`, isDefault: i === 0, jsonData: {}, readOnly: true },
  }));
  const find = (key = '') => all.find(({ id, uid }) => [`${id}`, uid].includes(key.toLowerCase()));
  function source(key?: string) {
    const found = find(key);
    if (!found) throw new Refusal(404, 'Data source not found');
    return found;
  }

  function annotations(query: Query) {
    const { params } = query;
    const [startUs, endUs] = clock.range(timeParam(params, 'from', 1000), timeParam(params, 'to', 1000), Infinity);
    const wanted = params.getAll('tags');
    const found = changes.flatMap(({ time, component, kind, summary, diff = [] }, i) => {
      const [timeMs, tags] = [Date.parse(time), [kind, component]];
      const tagged =
        wanted.length === 0 ||
        wanted[params.get('matchAny') === 'true' ? 'some' : 'every']((tag) => tags.includes(tag));
      const text = [`${component}: ${summary}`, ...diff].join('\n');
      const fits = tagged && params.get('type') !== 'alert' && 1000 * timeMs >= startUs && 1000 * timeMs <= endUs;
      return fits ? { id: i + 1, time: timeMs, timeEnd: timeMs, text, tags } : [];
    });
    return found.reverse().slice(0, wholeParam(query, 'limit') || USUAL_ANNOTATIONS);
  }

  const own = routed({
    '/api/health': () => free({ database: 'ok', version: '12.0.0' }),
    '/api/frontend/settings': () => free({ buildInfo: { version: '12.0.0' }, namespace: 'default' }),
    '/api/datasources': () => free(all),
    '/api/datasources/(?:uid/|name/)?*': (_, key) => free(source(key)),
    '/api/datasources/uid/*/health': (_, key) => free({ status: 'OK', message: `${source(key).name} is working` }),
    '/api/annotations': annotations,
    // There are no dashboards.
    '/api/search': () => [],
  });
  return {
    answer(query) {
      const [, proxied, key = proxied, path] = PASSED_ON.exec(query.path) ?? [];
      if (!key || !path) return own(query);
      const { type } = source(decoded(key));
      const prefix = type === 'loki' && !proxied && !path.startsWith('/loki/') ? '/loki/api/v1' : '';
      return (sources[type] as Api).answer({ ...query, path: prefix + path });
    },
    refuse(refusal, query) {
      const [, proxied, key = proxied] = PASSED_ON.exec(query.path) ?? [];
      return (
        sources[`${find(key)?.type}`]?.refuse(refusal, query) ?? json({ message: refusal.message }, refusal.status)
      );
    },
  };
}
