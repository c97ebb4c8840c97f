import { layoutOf } from '../../../contract/layout.js';
import { COMPONENT_LABEL } from '../../../contract/objects.js';
import type { EventRecord } from '../../../simulator/recording.js';
import { keyedHex } from '../world/keyed.js';
import type { World } from '../world/world.js';
import { metaOf, stamp, uidOf } from './meta.js';

/** What Kubernetes would report. */
export interface Report {
  timeUs: number;
  component: string;
  kind: string;
  name: string;
  type: 'Normal' | 'Warning';
  reason: string;
  message: string;
  source: string;
}

type Said = [kind: string, source: string, type: Report['type'], reason: string, message: string];

function saidOf({ cast, scenario }: World, { event, component, instance, params }: EventRecord): Said | null {
  const { timeout_ms, backoff_s, node, replicas } = params;
  const ofPod = (type: Report['type'], reason: string, message: string): Said => [
    'Pod',
    'kubelet',
    type,
    reason,
    message,
  ];
  switch (event) {
    case 'pod.scheduled':
      return [
        'Pod',
        'default-scheduler',
        'Normal',
        'Scheduled',
        `Successfully assigned ${cast.namespace}/${instance} to ${node}`,
      ];
    case 'pod.pending': {
      const nodes = layoutOf(scenario.system).nodes.length;
      return ['Pod', 'default-scheduler', 'Warning', 'FailedScheduling', `0/${nodes} nodes are available.`];
    }
    case 'pod.stopping':
      return ofPod('Normal', 'Killing', `Stopping container ${component}`);
    case 'pod.killed':
      return ofPod('Normal', 'Killing', `Container ${component} failed liveness probe, will be restarted`);
    case 'pod.exited':
      return backoff_s
        ? ofPod('Warning', 'BackOff', `Back-off restarting failed container ${component} in pod ${instance}`)
        : null;
    case 'pod.evicted':
      return ofPod('Warning', 'Evicted', 'The node was low on resource: memory.');
    case 'probe.failed':
      return ofPod(
        'Warning',
        'Unhealthy',
        `Liveness probe failed: timeout: health check did not complete within ${timeout_ms}ms`,
      );
    case 'scaler.resized':
      return [
        'HorizontalPodAutoscaler',
        'horizontal-pod-autoscaler',
        'Normal',
        'SuccessfulRescale',
        `New size: ${replicas}; reason: cpu resource utilization (percentage of request)`,
      ];
    case 'node.unready':
      return ['Node', 'node-controller', 'Normal', 'NodeNotReady', `Node ${component} status is now: NodeNotReady`];
    case 'node.pressed':
      return ['Node', 'kubelet', 'Warning', 'EvictionThresholdMet', 'Attempting to reclaim memory'];
    default:
      return null;
  }
}

/** The controller's events that Kubernetes reports. */
export function reportsOf(world: World): Report[] {
  return world.recording.events.flatMap((record) => {
    const said = saidOf(world, record);
    if (!said || (said[0] === 'Pod' && !world.pod(record.instance))) return [];
    const [kind, source, type, reason, message] = said;
    return {
      timeUs: record.timeUs,
      component: record.component,
      kind,
      name: record.instance,
      type,
      reason,
      message,
      source,
    };
  });
}

/** Each report as an event. One that comes again is a new state of the same event. */
export function eventObjects(world: World, reports: readonly Report[]) {
  const seen = new Map<string, { firstUs: number; count: number }>();
  return reports.map(({ timeUs, component, kind, name, type, reason, message, source }) => {
    const key = `${kind} ${name} ${message}`;
    const { firstUs, count } = seen.get(key) ?? { firstUs: timeUs, count: 0 };
    seen.set(key, { firstUs, count: count + 1 });
    const own = `${name}.${keyedHex(world.cast.key, key, 16)}`;
    const object = {
      apiVersion: 'v1',
      kind: 'Event' as const,
      metadata: metaOf(world, 'Event', own, { [COMPONENT_LABEL]: component }, firstUs),
      involvedObject: { kind, name, uid: uidOf(world, kind, name) },
      type,
      reason,
      message,
      source: { component: source },
      count: count + 1,
      firstTimestamp: stamp(world, firstUs),
      lastTimestamp: stamp(world, timeUs),
    };
    return { timeUs, object };
  });
}
