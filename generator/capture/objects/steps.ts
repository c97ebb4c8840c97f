import type { Report } from './events.js';
import type { ClusterObject } from './kinds.js';

type Said = Pick<Report, 'kind' | 'name' | 'source' | 'reason' | 'message'>;
type Of<Kind> = Extract<ClusterObject, { kind: Kind }>;

const controllerOf = (kind: string) => `${kind.toLowerCase()}-controller`;

function ofCreation({ kind, metadata }: Of<'Pod' | 'Job'>): Said[] {
  return (metadata.ownerReferences ?? []).map((owner) => ({
    kind: owner.kind,
    name: owner.name,
    source: controllerOf(owner.kind),
    reason: 'SuccessfulCreate',
    message: `Created ${kind === 'Pod' ? 'pod:' : 'job'} ${metadata.name}`,
  }));
}

function ofPod(was: Of<'Pod'> | undefined, now: Of<'Pod'>): Said[] {
  const startOf = (pod?: Of<'Pod'>) => pod?.status.containerStatuses[0]?.state.running?.startedAt;
  const [{ name, image }] = now.spec.containers;
  const start = {
    Pulled: `Container image "${image}" already present on machine`,
    Created: `Created container ${name}`,
    Started: `Started container ${name}`,
  };
  const steps = startOf(now) && startOf(now) !== startOf(was) ? Object.entries(start) : [];
  return [
    ...(was ? [] : ofCreation(now)),
    ...steps.map(([reason, message]) => ({ kind: 'Pod', name: now.metadata.name, source: 'kubelet', reason, message })),
  ];
}

function ofJob(was: Of<'Job'> | undefined, now: Of<'Job'>): Said[] {
  if (!was) return ofCreation(now);
  const said = { kind: 'Job', name: now.metadata.name, source: controllerOf('Job') };
  const ended = now.status.completionTime && !was.status.completionTime;
  return ended ? [{ ...said, reason: 'Completed', message: 'Job completed' }] : [];
}

function ofReplicaSet(was: Of<'ReplicaSet'> | undefined, now: Of<'ReplicaSet'>, name: string): Said[] {
  const [from, to] = [was?.spec.replicas ?? 0, now.spec.replicas];
  const message = `Scaled ${to > from ? 'up' : 'down'} replica set ${now.metadata.name} from ${from} to ${to}`;
  const said = { kind: 'Deployment', name, source: controllerOf('Deployment'), reason: 'ScalingReplicaSet', message };
  return from === to ? [] : [said];
}

/** What Kubernetes reports of a step that the controller has no event for. `was` is the same object's last state. */
export function reportsOn(timeUs: number, component: string, was: ClusterObject | undefined, now: ClusterObject) {
  const said =
    now.kind === 'Pod'
      ? ofPod(was as typeof now | undefined, now)
      : now.kind === 'Job'
        ? ofJob(was as typeof now | undefined, now)
        : now.kind === 'ReplicaSet'
          ? ofReplicaSet(was as typeof now | undefined, now, component)
          : [];
  return said.map((each): Report => ({ timeUs, component, type: 'Normal', ...each }));
}
