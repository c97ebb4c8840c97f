import type { ClusterObject } from '../objects/kinds.js';

/** What kube-state-metrics says of an object: a name after "kube_", further labels and a value. */
export type Statement = [name: string, labels: Record<string, string>, value: number | boolean];

type Of<Kind> = Extract<ClusterObject, { kind: Kind }>;

const UNITS: Record<string, number> = { '': 1, m: 0.001, Ki: 1024, Mi: 2 ** 20 };
const WAITING = ['ContainerCreating', 'CrashLoopBackOff'];
const ENDED = ['Error', 'OOMKilled'];

function resources(name: string, labels: Statement[1], { cpu, memory }: { cpu: string; memory: string }): Statement[] {
  const amount = (text: string) =>
    Number((Number.parseFloat(text) * (UNITS[text.replace(/^[\d.]+/, '')] ?? 1)).toFixed(3));
  return [
    [name, { ...labels, resource: 'cpu', unit: 'core' }, amount(cpu)],
    [name, { ...labels, resource: 'memory', unit: 'byte' }, amount(memory)],
  ];
}

/** A series for every value, so that no series exists only in some faults' cases. */
const oneOf = (name: string, labels: Statement[1], label: string, values: string[], actual: string | undefined) =>
  values.map(
    (value): Statement => [name, { ...labels, [label]: value }, value === actual?.toLowerCase() || value === actual],
  );

function ownerOf({ metadata }: Of<'Pod' | 'ReplicaSet'>): Statement[1] {
  const { kind = '', name = '' } = metadata.ownerReferences?.[0] ?? {};
  return { owner_kind: kind, owner_name: name };
}

function ofPod(pod: Of<'Pod'>): Statement[] {
  const { spec, status } = pod;
  const [{ name: container, resources: asked }] = spec.containers;
  const [main] = status.containerStatuses;
  const placed = { container, node: spec.nodeName ?? '' };
  const ended = (main?.state.terminated ?? main?.lastState.terminated)?.reason;
  return [
    ['pod_info', { node: placed.node, pod_ip: status.podIP ?? '' }, 1],
    ['pod_owner', ownerOf(pod), 1],
    ...oneOf('pod_status_phase', {}, 'phase', ['Pending', 'Running'], status.phase),
    ...oneOf('pod_status_ready', {}, 'condition', ['true', 'false'], status.conditions[1]?.status),
    ...resources('pod_container_resource_requests', placed, asked.requests),
    ...(asked.limits ? resources('pod_container_resource_limits', placed, asked.limits) : []),
    ...status.containerStatuses.map(
      ({ name, restartCount }): Statement => ['pod_container_status_restarts_total', { container: name }, restartCount],
    ),
    ...oneOf('pod_container_status_waiting_reason', { container }, 'reason', WAITING, main?.state.waiting?.reason),
    ...oneOf('pod_container_status_last_terminated_reason', { container }, 'reason', ENDED, ended),
  ];
}

function ofNode({ spec, status }: Of<'Node'>): Statement[] {
  return [
    ['node_info', { kubelet_version: status.nodeInfo.kubeletVersion }, 1],
    ['node_spec_unschedulable', {}, spec.unschedulable ?? false],
    ...resources('node_status_capacity', {}, status.capacity),
    ...resources('node_status_allocatable', {}, status.allocatable),
    ...status.conditions.flatMap(({ type, status: is }) =>
      oneOf('node_status_condition', { condition: type }, 'status', ['true', 'false', 'unknown'], is),
    ),
  ];
}

const plain = (prefix: string, values: Record<string, number>) =>
  Object.entries(values).map(([name, value]): Statement => [`${prefix}_${name}`, {}, value]);

export function statementsOn(object: ClusterObject): Statement[] {
  switch (object.kind) {
    case 'Pod':
      return ofPod(object);
    case 'Node':
      return ofNode(object);
    case 'ReplicaSet':
      return [['replicaset_owner', ownerOf(object), 1]];
    case 'Deployment':
      return plain('deployment', {
        spec_replicas: object.spec.replicas,
        status_replicas: object.status.replicas,
        status_replicas_available: object.status.availableReplicas,
        status_replicas_updated: object.status.updatedReplicas,
      });
    case 'StatefulSet':
      return plain('statefulset', {
        replicas: object.spec.replicas,
        status_replicas_ready: object.status.readyReplicas,
        status_replicas_updated: object.status.updatedReplicas,
      });
    case 'HorizontalPodAutoscaler':
      return plain('horizontalpodautoscaler', {
        spec_min_replicas: object.spec.minReplicas,
        spec_max_replicas: object.spec.maxReplicas,
        status_current_replicas: object.status.currentReplicas,
        status_desired_replicas: object.status.desiredReplicas,
      });
    case 'Job':
      return [
        ...plain('job', { status_active: object.status.active, status_succeeded: object.status.succeeded }),
        ['job_status_start_time', {}, Date.parse(object.status.startTime) / 1000],
      ];
    default:
      return [];
  }
}
