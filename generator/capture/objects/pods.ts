import { isStore } from '../../../contract/layout.js';
import type { Exit } from '../../../simulator/platform/states.js';
import { keyedHex } from '../world/keyed.js';
import { condition, metaOf, ownedBy, stamp } from './meta.js';
import { imageOf, podLabelsOf, podSpecOf, SIDECAR } from './pod-template.js';
import { type ComponentView, type PodView, parentOf } from './view.js';

const ENDINGS: Record<Exit['reason'], { reason: string; exitCode: number }> = {
  memory: { reason: 'OOMKilled', exitCode: 137 },
  probe: { reason: 'Error', exitCode: 137 },
  crash: { reason: 'Error', exitCode: 1 },
};

export interface ContainerState {
  running?: { startedAt: string };
  waiting?: { reason: string; message?: string };
  terminated?: { reason: string; exitCode: number; startedAt: string; finishedAt: string };
}

function statesOf({ world, component }: ComponentView, pod: PodView): Record<'state' | 'lastState', ContainerState> {
  const { exit, phase } = pod;
  const lastState = exit
    ? {
        terminated: {
          ...ENDINGS[exit.reason],
          startedAt: stamp(world, pod.lastStartedUs),
          finishedAt: stamp(world, exit.atUs),
        },
      }
    : {};
  if (phase === 'running') return { state: { running: { startedAt: stamp(world, pod.startedUs) } }, lastState };
  if (!exit) return { state: { waiting: { reason: 'ContainerCreating' } }, lastState };
  if (exit.backoffS === 0) return { state: lastState, lastState: {} };
  const message = `back-off ${exit.backoffS}s restarting failed container=${component} pod=${pod.name}_${world.cast.namespace}`;
  return { state: { waiting: { reason: 'CrashLoopBackOff', message } }, lastState };
}

function containersOf(view: ComponentView, pod: PodView) {
  const { world, component } = view;
  const idOf = (name: string, restarts: number) =>
    `containerd://${keyedHex(world.cast.key, `${pod.name} ${pod.createdUs} ${name} ${restarts}`, 64)}`;
  const starting = pod.phase === 'starting';
  const sidecarState: ContainerState = starting
    ? { waiting: { reason: 'ContainerCreating' } }
    : { running: { startedAt: stamp(world, pod.createdUs) } };
  return [
    {
      name: component,
      image: imageOf(view, pod.changes),
      containerID: idOf(component, pod.restarts),
      ready: pod.ready,
      restartCount: pod.restarts,
      ...statesOf(view, pod),
    },
    {
      ...SIDECAR,
      containerID: idOf(SIDECAR.name, pod.sidecarRestarts),
      ready: !starting,
      restartCount: pod.sidecarRestarts,
      state: sidecarState,
      lastState: {} as ContainerState,
    },
  ];
}

function metadataOf(view: ComponentView, pod: PodView) {
  const { world, component, spec } = view;
  const parent = parentOf(pod.name);
  const [kind, own] = isStore(spec.kind)
    ? ['StatefulSet', { 'statefulset.kubernetes.io/pod-name': pod.name }]
    : spec.kind === 'job'
      ? ['Job', { 'job-name': parent }]
      : ['ReplicaSet', { 'pod-template-hash': parent.slice(component.length + 1) }];
  const role = spec.kind === 'database' && { role: pod.primary ? 'primary' : 'replica' };
  const { goneAtUs, stoppedUs } = pod;
  return {
    ...metaOf(world, 'Pod', pod.name, { ...podLabelsOf(view), ...own, ...role }, pod.createdUs),
    ...ownedBy(world, kind, parent),
    ...(goneAtUs !== null && {
      deletionTimestamp: stamp(world, goneAtUs),
      deletionGracePeriodSeconds: Math.round((goneAtUs - (stoppedUs ?? goneAtUs)) / 1e6),
    }),
  };
}

export function podObject(view: ComponentView, pod: PodView) {
  const { world } = view;
  const { node, ready } = pod;
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: `data-${pod.name}` } }];
  const since = (timeUs: number) => ({ lastTransitionTime: stamp(world, timeUs) });
  return {
    apiVersion: 'v1',
    kind: 'Pod' as const,
    metadata: metadataOf(view, pod),
    spec: { ...podSpecOf(view, pod.changes), nodeName: node ?? undefined, ...(isStore(view.spec.kind) && { volumes }) },
    status: {
      phase: pod.phase === 'pending' || pod.phase === 'starting' ? 'Pending' : 'Running',
      conditions: [
        { ...condition('PodScheduled', node !== null, node ? undefined : 'Unschedulable'), ...since(pod.createdUs) },
        { ...condition('Ready', ready, ready ? undefined : 'ContainersNotReady'), ...since(pod.readySinceUs) },
      ],
      qosClass: 'Burstable',
      ...(node && { hostIP: world.ip(node), podIP: world.ip(pod.name), startTime: stamp(world, pod.createdUs) }),
      containerStatuses: node ? containersOf(view, pod) : [],
    },
  };
}
