import { sum } from '../../../contract/averages.js';
import type { KubernetesObject } from '../../../contract/objects.js';
import { ageOf } from './ages.js';
import { at, listAt } from './cluster.js';

type Cell = (object: KubernetesObject, nowMs: number) => string | number;
/** By heading. Those that begin with + are shown only with `-o wide`. */
export type Columns = Record<string, Cell>;

const NONE = '<none>';
const MOST_LISTED = 3;

const text =
  (path: string, unset = NONE): Cell =>
  (object) =>
    at(object, path) || unset;
const count = (path: string) => (object: object) => at<number>(object, path) ?? 0;
const outOf =
  (part: string, whole: string): Cell =>
  (object) =>
    `${count(part)(object)}/${count(whole)(object)}`;
const since =
  (path: string): Cell =>
  (object, nowMs) =>
    ageOf(at(object, path), nowMs);
const each =
  (path: string, key: string): Cell =>
  (object) =>
    listAt(object, path)
      .map((item) => at(item, key))
      .join();
const pairs =
  (path: string): Cell =>
  (object) =>
    Object.entries(at<object>(object, path) ?? {})
      .map((pair) => pair.join('='))
      .sort()
      .join() || NONE;
const conditionOf = (object: object, type: string) =>
  at(
    listAt(object, 'status.conditions').find((condition) => at(condition, 'type') === type),
    'status',
  );
const addressOf =
  (type: string): Cell =>
  (node) =>
    at(
      listAt(node, 'status.addresses').find((address) => at(address, 'type') === type),
      'address',
    ) ?? NONE;
const some = (items: string[], unset: string) =>
  items.slice(0, MOST_LISTED).join() + (items.length > MOST_LISTED ? ` + ${items.length - MOST_LISTED} more...` : '') ||
  unset;

const Name = text('metadata.name');
const Age = since('metadata.creationTimestamp');
const ofTemplate = (path = 'spec.template') => ({
  '+Containers': each(`${path}.spec.containers`, 'name'),
  '+Images': each(`${path}.spec.containers`, 'image'),
});
const ofWorkload = { ...ofTemplate(), '+Selector': pairs('spec.selector.matchLabels') };

const containersOf = (pod: object) => listAt(pod, 'status.containerStatuses');

function podStatus(pod: KubernetesObject): string {
  const phase = `${at(pod, 'status.phase')}`;
  if (pod.metadata.deletionTimestamp && phase !== 'Succeeded' && phase !== 'Failed')
    return at(pod, 'status.reason') === 'NodeLost' ? 'Unknown' : 'Terminating';
  const [reason] = containersOf(pod).flatMap(
    (own) => at(own, 'state.waiting.reason') ?? at(own, 'state.terminated.reason') ?? [],
  );
  return reason ?? at(pod, 'status.reason') ?? phase;
}

function restarts(pod: KubernetesObject, nowMs: number): string {
  const times = sum(containersOf(pod).map(count('restartCount')));
  const last = containersOf(pod)
    .flatMap((own) => at(own, 'lastState.terminated.finishedAt') ?? [])
    .sort()
    .at(-1);
  return times > 0 && last ? `${times} (${ageOf(last, nowMs)} ago)` : `${times}`;
}

function nodeStatus(node: KubernetesObject): string {
  const ready = conditionOf(node, 'Ready');
  return (
    (ready === 'True' ? 'Ready' : ready ? 'NotReady' : 'Unknown') +
    (at(node, 'spec.unschedulable') ? ',SchedulingDisabled' : '')
  );
}

function scalerTargets(scaler: KubernetesObject): string {
  const now = at(scaler, 'status.currentMetrics.0.resource.current.averageUtilization');
  const wanted = at(scaler, 'spec.metrics.0.resource.target.averageUtilization');
  return `${at(scaler, 'spec.metrics.0.resource.name')}: ${now === undefined ? '<unknown>' : `${now}%`}/${wanted}%`;
}

/** The columns that the API server prints for each kind. */
export const COLUMNS: Record<string, Columns> = {
  Pod: {
    Name,
    Ready: (pod) =>
      `${containersOf(pod).filter((own) => at(own, 'ready') && at(own, 'state.running')).length}/${listAt(pod, 'spec.containers').length}`,
    Status: podStatus,
    Restarts: restarts,
    Age,
    '+IP': text('status.podIP'),
    '+Node': text('spec.nodeName'),
    '+Nominated Node': () => NONE,
    '+Readiness Gates': () => NONE,
  },
  Node: {
    Name,
    Status: nodeStatus,
    Roles: () => NONE,
    Age,
    Version: text('status.nodeInfo.kubeletVersion'),
    '+Internal-IP': addressOf('InternalIP'),
    '+External-IP': addressOf('ExternalIP'),
    '+OS-Image': text('status.nodeInfo.osImage', '<unknown>'),
    '+Kernel-Version': text('status.nodeInfo.kernelVersion', '<unknown>'),
    '+Container-Runtime': text('status.nodeInfo.containerRuntimeVersion'),
  },
  Namespace: { Name, Status: text('status.phase'), Age },
  Deployment: {
    Name,
    Ready: outOf('status.readyReplicas', 'spec.replicas'),
    'Up-to-date': count('status.updatedReplicas'),
    Available: count('status.availableReplicas'),
    Age,
    ...ofWorkload,
  },
  ReplicaSet: {
    Name,
    Desired: count('spec.replicas'),
    Current: count('status.replicas'),
    Ready: count('status.readyReplicas'),
    Age,
    ...ofWorkload,
  },
  StatefulSet: { Name, Ready: outOf('status.readyReplicas', 'spec.replicas'), Age, ...ofTemplate() },
  Service: {
    Name,
    Type: text('spec.type'),
    'Cluster-IP': text('spec.clusterIP'),
    'External-IP': text('spec.externalName'),
    'Port(s)': (service) =>
      listAt(service, 'spec.ports')
        .map((port) => `${at(port, 'port')}/${at(port, 'protocol')}`)
        .join() || NONE,
    Age,
    '+Selector': pairs('spec.selector'),
  },
  Endpoints: {
    Name,
    Endpoints: (own) =>
      some(
        listAt(own, 'subsets.0.addresses').map(
          (address) => `${at(address, 'ip')}:${at(own, 'subsets.0.ports.0.port')}`,
        ),
        at(own, 'subsets.0') ? '' : NONE,
      ),
    Age,
  },
  EndpointSlice: {
    Name,
    AddressType: text('addressType'),
    Ports: text('ports.0.port', '<unset>'),
    Endpoints: (slice) =>
      some(
        listAt(slice, 'endpoints').map((own) => `${at(own, 'addresses.0')}`),
        '<unset>',
      ),
    Age,
  },
  HorizontalPodAutoscaler: {
    Name,
    Reference: (scaler) => `${at(scaler, 'spec.scaleTargetRef.kind')}/${at(scaler, 'spec.scaleTargetRef.name')}`,
    Targets: scalerTargets,
    MinPods: (scaler) => `${at(scaler, 'spec.minReplicas')}`,
    MaxPods: count('spec.maxReplicas'),
    Replicas: count('status.currentReplicas'),
    Age,
  },
  CronJob: {
    Name,
    Schedule: text('spec.schedule'),
    Timezone: text('spec.timeZone'),
    Suspend: (job) => (at(job, 'spec.suspend') ? 'True' : 'False'),
    Active: (job) => listAt(job, 'status.active').length,
    'Last Schedule': (job, nowMs) =>
      at(job, 'status.lastScheduleTime') ? since('status.lastScheduleTime')(job, nowMs) : NONE,
    Age,
    ...ofTemplate('spec.jobTemplate.spec.template'),
    '+Selector': () => NONE,
  },
  Job: {
    Name,
    Status: (job) => ['Complete', 'Failed'].find((type) => conditionOf(job, type) === 'True') ?? 'Running',
    Completions: outOf('status.succeeded', 'spec.completions'),
    Duration: (job, nowMs) =>
      ageOf(at(job, 'status.startTime'), Date.parse(`${at(job, 'status.completionTime')}`) || nowMs),
    Age,
    ...ofWorkload,
  },
  ConfigMap: { Name, Data: (map) => Object.keys(at<object>(map, 'data') ?? {}).length, Age },
  NetworkPolicy: { Name, 'Pod-Selector': pairs('spec.podSelector.matchLabels'), Age },
  Event: {
    'Last Seen': since('lastTimestamp'),
    Type: text('type'),
    Reason: text('reason'),
    Object: (event) => `${at(event, 'involvedObject.kind')?.toLowerCase()}/${at(event, 'involvedObject.name')}`,
    '+Subobject': text('involvedObject.fieldPath', ''),
    '+Source': text('source.component', ''),
    Message: text('message', ''),
    '+First Seen': since('firstTimestamp'),
    '+Count': count('count'),
    '+Name': Name,
  },
};

export function tableOf(kind: string, objects: KubernetesObject[], nowMs: number, whole: boolean) {
  const columns = Object.entries(COLUMNS[kind] ?? { Name, Age });
  const rows = objects.map((object) => ({
    cells: columns.map(([, cell]) => cell(object, nowMs)),
    object: whole ? object : { kind: 'PartialObjectMetadata', apiVersion: 'meta.k8s.io/v1', metadata: object.metadata },
  }));
  const columnDefinitions = columns.map(([heading, cell]) => ({
    name: heading.replace('+', ''),
    type: 'string',
    format: cell === Name ? 'name' : '',
    description: '',
    priority: Number(heading.startsWith('+')),
  }));
  return { kind: 'Table', apiVersion: 'meta.k8s.io/v1', metadata: { resourceVersion: '1' }, columnDefinitions, rows };
}
