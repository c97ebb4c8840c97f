import { mean } from '../../../contract/averages.js';
import type { Evidence } from '../../../contract/evidence.js';
import { groupBy } from '../../../contract/group-by.js';
import type { KubernetesObject } from '../../../contract/objects.js';
import { KINDS } from './kinds.js';

/** What lies at a dotted path in an object. */
export function at<T = string>(object: unknown, path: string): T | undefined {
  return path.split('.').reduce((inner, key) => Object(inner)[key], object) as T | undefined;
}

export const listAt = (object: unknown, path: string) => at<object[]>(object, path) ?? [];

/** The same addresses in the form that newer clients read. */
function sliceOf(endpoints: KubernetesObject): KubernetesObject {
  const { metadata } = endpoints;
  const endpointsAt = (key: string, ready: boolean) =>
    listAt(endpoints, `subsets.0.${key}`).map((address) => ({
      addresses: [at(address, 'ip')],
      conditions: { ready },
      nodeName: at(address, 'nodeName'),
      targetRef: at(address, 'targetRef'),
    }));
  const labels = { ...metadata.labels, 'kubernetes.io/service-name': metadata.name };
  return {
    apiVersion: 'discovery.k8s.io/v1',
    kind: 'EndpointSlice',
    metadata: { ...metadata, name: `${metadata.name}-${`${metadata.uid}`.slice(0, 5)}`, uid: undefined, labels },
    addressType: 'IPv4',
    endpoints: [...endpointsAt('addresses', true), ...endpointsAt('notReadyAddresses', false)],
    ports: listAt(endpoints, 'subsets.0.ports'),
  };
}

/** A client finds an object's events by its version and its namespace too. */
function withReference(event: KubernetesObject): KubernetesObject {
  const kind = KINDS.find((own) => own.kind === at(event, 'involvedObject.kind'));
  const namespace = kind?.namespaced ? event.metadata.namespace : undefined;
  return {
    ...event,
    involvedObject: { apiVersion: kind?.groupVersion, namespace, ...at<object>(event, 'involvedObject') },
  };
}

/** What `kubectl top` shows: the last scrape of each pod and node that answered it. */
function usagesOf({ metrics: { columns, rows } }: Evidence, objects: KubernetesObject[]): KubernetesObject[] {
  const lastTime = rows.at(-1)?.time;
  const last = new Map(rows.filter(({ time }) => time === lastTime).map((row) => [row.instance, row]));
  return objects.flatMap(({ kind, metadata: { name, namespace, labels } }) => {
    const row = (kind === 'Pod' || kind === 'Node') && last.get(name);
    const [cores, mb] = ['cpu_cores', 'memory_mb'].map((column) => (row ? row.values[columns.indexOf(column)] : null));
    if (!row || cores == null || mb == null) return [];
    const usage = { cpu: `${Math.round(1e9 * cores)}n`, memory: `${Math.round(1024 * mb)}Ki` };
    return {
      ...{ apiVersion: 'metrics.k8s.io/v1beta1', kind: `${kind}Metrics`, metadata: { name, namespace, labels } },
      ...{
        timestamp: lastTime,
        window: '15s',
        ...(kind === 'Pod' ? { containers: [{ name: row.component, usage }] } : { usage }),
      },
    };
  });
}

/** Without its present reading, an autoscaler would look cut off from its metrics. */
function withReading(
  scaler: KubernetesObject,
  objects: KubernetesObject[],
  usages: KubernetesObject[],
): KubernetesObject {
  const name = at(scaler, 'spec.scaleTargetRef.name');
  const workload = objects.find(({ kind, metadata }) => kind === 'Deployment' && metadata.name === name);
  const asked = Number.parseFloat(`${at(workload, 'spec.template.spec.containers.0.resources.requests.cpu')}`);
  const own = usages.filter((usage) => at(usage, 'containers.0.name') === name);
  const used = mean(own.map((usage) => Number.parseFloat(`${at(usage, 'containers.0.usage.cpu')}`) / 1e6));
  if (Number.isNaN(used / asked)) return scaler;
  const current = { averageUtilization: Math.round((100 * used) / asked), averageValue: `${Math.round(used)}m` };
  const currentMetrics = [{ type: 'Resource', resource: { name: 'cpu', current } }];
  return { ...scaler, status: { ...at<object>(scaler, 'status'), currentMetrics } };
}

/** The objects that there are when a case ends, by kind and in order of name. */
export function clusterOf(evidence: Evidence): Map<string, KubernetesObject[]> {
  const last = new Map(evidence.objects?.map((state) => [`${state.object.kind} ${state.object.metadata.name}`, state]));
  const objects = [...last.values()].flatMap(({ object, deleted }) =>
    deleted ? [] : object.kind === 'Event' ? withReference(object) : object,
  );
  const [creationTimestamp] = objects.map(({ metadata }) => metadata.creationTimestamp).sort();
  const names = new Set([
    'default',
    'kube-system',
    ...objects.map(({ metadata }) => `${metadata.namespace ?? 'default'}`),
  ]);
  const namespaces = Array.from(names, (name) => ({
    ...{ apiVersion: 'v1', kind: 'Namespace', status: { phase: 'Active' } },
    metadata: { name, creationTimestamp, labels: { 'kubernetes.io/metadata.name': name } },
  }));
  const slices = objects.filter(({ kind }) => kind === 'Endpoints').map(sliceOf);
  const usages = usagesOf(evidence, objects);
  const read = objects.map((own) => (own.kind === 'HorizontalPodAutoscaler' ? withReading(own, objects, usages) : own));
  const all = [...read, ...namespaces, ...slices, ...usages];
  return groupBy(
    all.sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1)),
    ({ kind }) => kind,
  );
}
