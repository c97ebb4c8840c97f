import { rollsPods } from '../../../contract/telemetry.js';
import { condition, metaOf, ownedBy, stamp } from './meta.js';
import { podLabelsOf, podSpecOf } from './pod-template.js';
import type { ComponentView, Generation, PodView } from './view.js';

const REVISION = 'deployment.kubernetes.io/revision';
const FINISHED_JOBS_KEPT = 3;

const madeSoFar = ({ changes }: ComponentView) => new Set(changes.flatMap(({ id }) => id ?? []));
const live = (pods: Iterable<PodView>) => [...pods].filter(({ goneAtUs }) => goneAtUs === null);
const readyOf = (pods: PodView[]) => pods.filter(({ ready }) => ready).length;

const templateOf = (view: ComponentView, made: ReadonlySet<string>, labels = {}) => ({
  metadata: { labels: { ...podLabelsOf(view), ...labels } },
  spec: podSpecOf(view, made),
});

function annotationsOf({ changes }: ComponentView, revision: number, made: ReadonlySet<string>) {
  const cause = changes.findLast(({ id = '', kind }) => made.has(id) && rollsPods(kind));
  return {
    [REVISION]: `${revision}`,
    ...(cause && { 'kubernetes.io/change-cause': `${cause.summary} (${cause.id})` }),
  };
}

export function deployment(view: ComponentView) {
  const { world, component, labels, policy, set } = view;
  const pods = live(view.pods.values());
  const [ready, updated] = [readyOf(pods), pods.filter(({ revision }) => revision === set.revision).length];
  const available = ready >= set.wanted - policy.max_unavailable;
  const made = madeSoFar(view);
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment' as const,
    metadata: {
      ...metaOf(world, 'Deployment', component, labels),
      annotations: annotationsOf(view, set.revision, made),
    },
    spec: {
      replicas: set.wanted,
      selector: { matchLabels: labels },
      strategy: {
        type: 'RollingUpdate',
        rollingUpdate: { maxSurge: policy.max_surge, maxUnavailable: policy.max_unavailable },
      },
      template: templateOf(view, made),
    },
    status: {
      replicas: pods.length,
      updatedReplicas: updated,
      readyReplicas: ready,
      availableReplicas: ready,
      conditions: [
        condition('Available', available, available ? 'MinimumReplicasAvailable' : 'MinimumReplicasUnavailable'),
        condition('Progressing', true, updated < pods.length ? 'ReplicaSetUpdated' : 'NewReplicaSetAvailable'),
      ],
    },
  };
}

export function replicaSet(view: ComponentView, { name, revision, changes, createdUs }: Generation) {
  const { world, component } = view;
  const labels = { ...view.labels, 'pod-template-hash': name.slice(component.length + 1) };
  const pods = live(view.podsOf(name));
  return {
    apiVersion: 'apps/v1',
    kind: 'ReplicaSet' as const,
    metadata: {
      ...metaOf(world, 'ReplicaSet', name, labels, createdUs),
      annotations: annotationsOf(view, revision, changes),
      ...ownedBy(world, 'Deployment', component),
    },
    spec: { replicas: pods.length, selector: { matchLabels: labels }, template: templateOf(view, changes, labels) },
    status: { replicas: pods.length, readyReplicas: readyOf(pods), availableReplicas: readyOf(pods) },
  };
}

export function statefulSet(view: ComponentView) {
  const { world, component, labels, set } = view;
  const pods = [...view.pods.values()];
  return {
    apiVersion: 'apps/v1',
    kind: 'StatefulSet' as const,
    metadata: metaOf(world, 'StatefulSet', component, labels),
    spec: {
      replicas: set.wanted,
      serviceName: component,
      selector: { matchLabels: labels },
      template: templateOf(view, madeSoFar(view)),
      volumeClaimTemplates: [
        {
          metadata: { name: 'data' },
          spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '100Gi' } } },
        },
      ],
    },
    status: { replicas: pods.length, readyReplicas: readyOf(pods), updatedReplicas: pods.length },
  };
}

export function autoscaler(view: ComponentView) {
  const { world, component, labels, policy, set } = view;
  const target = { type: 'Utilization', averageUtilization: Math.round(100 * policy.target_cpu) };
  const limited = set.calledFor > set.ceiling;
  return {
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler' as const,
    metadata: metaOf(world, 'HorizontalPodAutoscaler', component, labels),
    spec: {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: component },
      minReplicas: Math.min(set.floor, set.ceiling),
      maxReplicas: set.ceiling,
      metrics: [{ type: 'Resource', resource: { name: 'cpu', target } }],
    },
    status: {
      currentReplicas: live(view.pods.values()).length,
      desiredReplicas: set.wanted,
      conditions: [
        condition('ScalingActive', true, 'ValidMetricFound'),
        condition('ScalingLimited', limited, limited ? 'TooManyReplicas' : 'DesiredWithinRange'),
      ],
    },
  };
}

export function cronJob(view: ComponentView, everyS: number) {
  const { world, component, labels } = view;
  const latest = [...view.generations.values()].at(-1);
  return {
    apiVersion: 'batch/v1',
    kind: 'CronJob' as const,
    metadata: metaOf(world, 'CronJob', component, labels),
    spec: {
      schedule: `@every ${everyS}s`,
      concurrencyPolicy: 'Forbid',
      successfulJobsHistoryLimit: FINISHED_JOBS_KEPT,
      jobTemplate: { spec: { template: templateOf(view, madeSoFar(view)) } },
    },
    status: { lastScheduleTime: latest && stamp(world, latest.createdUs) },
  };
}

function job(view: ComponentView, { name, changes, createdUs, endedUs }: Generation) {
  const { world, component, labels, spec, policy } = view;
  return {
    apiVersion: 'batch/v1',
    kind: 'Job' as const,
    metadata: {
      ...metaOf(world, 'Job', name, labels, createdUs),
      ...(policy.schedule && ownedBy(world, 'CronJob', component)),
    },
    spec: { parallelism: spec.replicas, completions: spec.replicas, template: templateOf(view, changes) },
    status: {
      startTime: stamp(world, createdUs),
      completionTime: endedUs === null ? undefined : stamp(world, endedUs),
      active: view.podsOf(name).length,
      succeeded: endedUs === null ? 0 : spec.replicas,
      conditions: endedUs === null ? [] : [condition('Complete', true)],
    },
  };
}

export function jobs(view: ComponentView) {
  const runs = [...view.generations.values()];
  const finished = runs.filter(({ endedUs }) => endedUs !== null).slice(-FINISHED_JOBS_KEPT);
  return runs.filter((run) => run.endedUs === null || finished.includes(run)).map((run) => job(view, run));
}
