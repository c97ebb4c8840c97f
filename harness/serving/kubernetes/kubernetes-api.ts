import type { Evidence } from '../../../contract/evidence.js';
import { type Api, decoded, free, json, type Query, Refusal, Reply, Unsupported } from '../api.js';
import type { CaseClock } from '../times.js';
import { forbidden, isAllowed, review } from './access.js';
import { clusterOf } from './cluster.js';
import { tableOf } from './columns.js';
import { DISCOVERY, KINDS, UNRECORDED } from './kinds.js';
import { podLog } from './pod-logs.js';
import { selectorOf } from './selectors.js';

const RESOURCE =
  /^\/(?:api\/(v1)|apis\/([^/]+\/[^/]+))(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+)(?:\/([^/]+).*)?)?$/;
const VERBS: Record<string, string> = { POST: 'create', PUT: 'update', PATCH: 'patch', DELETE: 'delete' };
const REASONS: Record<number, string> = {
  400: 'BadRequest',
  403: 'Forbidden',
  404: 'NotFound',
  429: 'TooManyRequests',
};

/** The read API of the cluster as it is when the case ends. */
export function kubernetesApi(evidence: Evidence, clock: CaseClock): Api {
  const cluster = clusterOf(evidence);

  function answer(query: Query): Reply {
    const { method, params, accept } = query;
    const path = query.path.replace(/\/$/, '');
    if (DISCOVERY.has(path)) return free(DISCOVERY.get(path));
    if (/^\/(healthz|livez|readyz)$/.test(path)) return free(new Reply('ok'));
    const [, core, groupVersion = core, namespace, plural, name, subresource] =
      RESOURCE.exec(path)?.map((part) => part && decoded(part)) ?? [];
    const kind = KINDS.find((own) => own.groupVersion === groupVersion && own.plural === plural);
    // Clients pass over a 404's own message, so it is a 400.
    if (!kind) throw new Unsupported(`${method} ${path}`);
    if (kind.kind.endsWith('Review')) return free(json(review(kind, query), 201));
    const verb = VERBS[method] ?? (name ? 'get' : 'list');
    if (!isAllowed(verb, kind.plural, subresource)) throw forbidden(verb, kind, { namespace, name, subresource });
    if (!evidence.objects) throw new Unsupported('Kubernetes objects, of which this case has none');
    if (namespace === 'kube-system') throw new Unsupported('the objects of kube-system');
    if (UNRECORDED.includes(kind.kind)) throw new Unsupported(kind.plural);
    if (/^(true|1)$/.test(params.get('watch') ?? '')) throw new Unsupported('watch');

    const selects = selectorOf(params, kind.kind);
    const items = (cluster.get(kind.kind) ?? []).filter(
      (own) =>
        (!namespace || own.metadata.namespace === namespace) && (name ? own.metadata.name === name : selects(own)),
    );
    const [named] = name ? items : [];
    if (name && !named)
      throw new Refusal(404, `${[kind.plural, kind.group].filter(Boolean).join('.')} "${name}" not found`);
    if (named && subresource === 'log') return podLog(named, evidence.logs, query, clock);
    if (accept.includes('as=Table'))
      return json(tableOf(kind.kind, items, clock.nowUs / 1000, params.get('includeObject') === 'Object'));
    return json(
      named ?? { kind: `${kind.kind}List`, apiVersion: kind.groupVersion, metadata: { resourceVersion: '1' }, items },
    );
  }

  return {
    answer,
    refuse: ({ status: code, message }) =>
      json(
        { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', message, reason: REASONS[code], code },
        code,
      ),
  };
}

export function kubeconfigOf(server: string, { objects }: Evidence) {
  const namespace = objects?.find(({ object }) => object.kind === 'Pod')?.object.metadata.namespace ?? 'default';
  return {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'cluster', cluster: { server } }],
    users: [{ name: 'agent', user: {} }],
    contexts: [{ name: 'agent', context: { cluster: 'cluster', user: 'agent', namespace } }],
    'current-context': 'agent',
  };
}
