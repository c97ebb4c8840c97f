import { COMPONENT_LABEL, type ObjectState } from '../../../contract/objects.js';

/** The fields of Kubernetes' pods, nodes and events that are shown. */
interface Fields {
  metadata: { deletionTimestamp?: string };
  spec?: { nodeName?: string; unschedulable?: boolean };
  status?: {
    phase?: string;
    reason?: string;
    conditions?: { type: string; status: string }[];
    containerStatuses?: {
      restartCount?: number;
      state?: Partial<Record<'waiting' | 'terminated', { reason?: string }>>;
    }[];
  };
  involvedObject?: { kind: string; name: string };
  type?: string;
  reason?: string;
  message?: string;
  count?: number;
}
export type ClusterState = ObjectState & { object: Fields };

export interface Pod {
  name: string;
  component: string;
  node: string | undefined;
  /** As `kubectl` gives it. There is none for a pod that is running and ready. */
  status: string | undefined;
  restarts: number;
}

export interface ClusterEvent {
  timeMs: number;
  /** Its place among the events, from 1. */
  place: number;
  warning: boolean;
  reason: string;
  message: string;
  count: number;
  object: string;
  component: string;
  node: string | undefined;
}

export interface Cluster {
  /** Each state of the pods and nodes, in order of time. */
  states: (ClusterState & { timeMs: number })[];
  events: ClusterEvent[];
}

const componentOf = ({ metadata, involvedObject }: ClusterState['object']) =>
  metadata.labels?.[COMPONENT_LABEL] ?? involvedObject?.name ?? metadata.name;

export function clusterOf(lines: ClusterState[]): Cluster {
  const timed = lines.map((line) => ({ ...line, timeMs: Date.parse(line.time) })).sort((a, b) => a.timeMs - b.timeMs);
  const states = timed.filter(({ object }) => object.kind === 'Pod' || object.kind === 'Node');
  const nodeOf = new Map(
    states.map(({ object: { metadata, spec, kind } }) => [
      metadata.name,
      kind === 'Node' ? metadata.name : spec?.nodeName,
    ]),
  );
  const events = timed
    .filter(({ object, deleted }) => object.kind === 'Event' && !deleted)
    .map(({ timeMs, object }, i) => {
      const { type, reason = '', message = '', count = 1, involvedObject: { kind = '', name = '' } = {} } = object;
      const about = { object: `${kind} ${name}`, component: componentOf(object), node: nodeOf.get(name) };
      return { timeMs, place: i + 1, warning: type === 'Warning', reason, message, count, ...about };
    });
  return { states, events };
}

const isReady = ({ status }: Fields) =>
  status?.conditions?.some((one) => one.type === 'Ready' && one.status === 'True');

function podOf(object: ClusterState['object']): Pod {
  const { metadata, spec, status: { phase, reason, containerStatuses = [] } = {} } = object;
  const [stuck] = containerStatuses.flatMap(({ state }) => (state?.waiting ?? state?.terminated)?.reason ?? []);
  const unready = phase === 'Running' ? 'NotReady' : phase;
  return {
    name: metadata.name,
    component: componentOf(object),
    node: spec?.nodeName,
    status: metadata.deletionTimestamp ? 'Terminating' : (reason ?? stuck ?? (isReady(object) ? undefined : unready)),
    restarts: containerStatuses.reduce((sum, { restartCount = 0 }) => sum + restartCount, 0),
  };
}

function troublesOf(node: Fields): string[] {
  const pressures = node.status?.conditions?.filter(({ type, status }) => type !== 'Ready' && status === 'True') ?? [];
  return [
    ...(isReady(node) ? [] : ['NotReady']),
    ...pressures.map(({ type }) => type),
    ...(node.spec?.unschedulable ? ['SchedulingDisabled'] : []),
  ];
}

/** The pods that there are at a time, and what is wrong with each node. */
export function clusterAt({ states }: Cluster, atMs: number): { pods: Pod[]; troubles: Map<string, string[]> } {
  const latest = new Map(
    states
      .filter(({ timeMs }) => timeMs <= atMs)
      .map((state) => [`${state.object.kind} ${state.object.metadata.name}`, state]),
  );
  const present = (kind: string) =>
    [...latest.values()].flatMap(({ object, deleted }) => (object.kind === kind && !deleted ? [object] : []));
  return {
    pods: present('Pod')
      .map(podOf)
      .sort((a, b) => a.name.localeCompare(b.name)),
    troubles: new Map(present('Node').map((node) => [node.metadata.name, troublesOf(node)])),
  };
}
