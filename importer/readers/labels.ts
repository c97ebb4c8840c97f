import type { RowSettings } from '../../contract/incident.js';
import type { Attributes } from '../files/input-file.js';

export type Labels = Record<string, string>;

const COMPONENT_LABELS = [
  ...['service_name', 'service', 'component', 'app', 'application', 'deployment', 'container', 'job'],
  ...['app_kubernetes_io_name', 'k8s_deployment_name', 'compose_service', 'container_name', 'workload'],
];
const POD_LABELS = ['pod', 'pod_name', 'k8s_pod_name', 'kubernetes_pod_name'];
const INSTANCE_LABELS = ['pod', 'instance', 'service_instance_id', ...POD_LABELS];

/** Programs that report on others. Prometheus puts their names on all that they report. */
const REPORTER =
  /(?:^|[-/])(?:kubelet|cadvisor|kube-state-metrics|node-exporter|kubernetes-nodes|kubernetes-pods)(?:-|$)/;
/** Programs that pass on what others say, and whose names often end up as its job. */
const SHIPPER =
  /(?:^|[-/])(?:fluent-?(?:bit|d)|promtail|loki\.source|envoy-stats|otel-?col|opentelemetry-collector|pushgateway)/;
/** Names that containers have in many workloads. */
const COMMON_CONTAINER = /^(?:server|app|application|main|service|manager|(?:istio|linkerd)-proxy|envoy|sidecar)$/;
const WORKLOAD_LABELS = ['deployment', 'statefulset', 'daemonset', 'cronjob', 'horizontalpodautoscaler'];
/** They tell how a series was scraped, or differ for every pod, and would give each pod columns of its own. */
const SCRAPE_LABELS = 'job service endpoint metrics_path instance node id name image uid prometheus'.split(' ');

/** Kubernetes draws these from digits and consonants. */
const RANDOM = '(?=[a-z]*\\d|[^aeiou-]+(?:-|$))[a-z0-9]';
const POD_ENDING = new RegExp(`-(?:${RANDOM}{6,10}-[a-z0-9]{5}|${RANDOM}{5}|\\d+)$`);
/** What a Deployment adds to the name of a ReplicaSet, and a CronJob to that of a Job. */
const OWNED_ENDING = new RegExp(`-${RANDOM}{6,10}$`);

/** The Deployment, DaemonSet or StatefulSet that a pod is named after. */
export function workloadOf(pod: string): string {
  return pod.replace(POD_ENDING, '');
}

/** The pod's workload, if the container's name does not say whose it is. */
export function workloadAround(container: string | undefined, pod: string | undefined): string | undefined {
  const workload = pod && COMMON_CONTAINER.test(container ?? '') ? workloadOf(pod) : undefined;
  return workload === pod || workload === container ? undefined : workload;
}

/** The labels that tell a series from the others of its metric, as the end of a column's name. */
export function labelSuffix(labels: Attributes): string {
  const pairs = Object.entries(labels).map(([name, value]) => `${name}=${value}`);
  return pairs.length > 0 ? `{${pairs.sort().join(';')}}` : '';
}

const PAIR = String.raw`([\w.]+)="([^"\\]*(?:\\.[^"\\]*)*)"`;
const LABEL_SET = new RegExp(String.raw`^\{(?:${PAIR}(?:, ?)?)*\}`);

/** The labels at the start of a text, written as `{app="web", pod="web-1"}`, and the text after them. */
export function leadingLabels(text: string): { labels: Labels; rest: string } | undefined {
  const [written] = LABEL_SET.exec(text) ?? [];
  if (!written) return undefined;
  const pairs = Array.from(written.matchAll(new RegExp(PAIR, 'g')), ([, name, value = '']) => [
    name,
    value.replace(/\\(["\\])/g, '$1'),
  ]);
  return { labels: Object.fromEntries(pairs), rest: text.slice(written.length).trimStart() };
}

export interface Owner {
  component: string | undefined;
  instance: string | undefined;
  /** The labels that named neither. */
  others: Labels;
  /** The program that reported on the component, if another did. */
  reporter?: string | undefined;
}

function take(labels: Labels, names: string[]): string | undefined {
  const name = names.find((name) => labels[name] && labels[name] !== 'unknown_service') ?? '';
  const found = labels[name];
  delete labels[name];
  return found;
}

function reportedOwner(labels: Labels, reporter: string): Owner {
  const others = Object.fromEntries(Object.entries(labels).filter(([, value]) => value && !REPORTER.test(value)));
  const pod = take(others, ['exported_pod', ...POD_LABELS]);
  // Beside each container's series, cAdvisor has one for the pod's sandbox and one for the whole pod.
  if (pod && others.id) others.container ??= others.image ? 'POD' : 'all';
  const ofPod = pod && (workloadOf(pod) === pod && !others.id ? others.container : undefined);
  const owned = others.replicaset ?? others.job_name;
  const component =
    take(others, [...WORKLOAD_LABELS, 'exported_service', 'service_name', 'app']) ??
    (pod ? (ofPod ?? workloadOf(pod)) : undefined) ??
    take(others, ['container', 'container_label_com_docker_compose_service', 'persistentvolumeclaim', 'service']) ??
    owned?.replace(OWNED_ENDING, '') ??
    take(others, ['name', 'node', 'nodename', 'instance']);
  if (others.container === component) delete others.container;
  for (const name of SCRAPE_LABELS) delete others[name];
  return { component, instance: pod, others, reporter };
}

/** Whose telemetry a shipper passed on, if its labels say. */
function shippedOwner(others: Labels): Owner | undefined {
  const exported = take(others, ['exported_service', 'exported_job']);
  // OpenTelemetry puts a service's namespace before its name.
  if (exported) return { component: exported.split('/').at(-1), instance: take(others, ['exported_instance']), others };
  // Alloy names a pod only as namespace/pod:container.
  const pod =
    POD_LABELS.map((name) => others[name]).find(Boolean) ?? /^[\w-]+\/([\w.-]+):[a-z]/.exec(others.instance ?? '')?.[1];
  if (!pod || SHIPPER.test(pod)) return undefined;
  take(others, POD_LABELS);
  return { component: workloadOf(pod), instance: pod, others };
}

/** Whose series or stream this is, by what the incident file says and then by its labels. */
export function ownerOf(labels: Labels, given: RowSettings): Owner {
  const others = { ...labels };
  const named = given.component ?? take(others, given.component_label ? [given.component_label] : COMPONENT_LABELS);
  if (!given.component && !given.component_label) {
    const reporter = [named, labels.job].find((name) => name && REPORTER.test(name));
    // An application's own series can come through a job that scrapes every pod.
    const isOwn = named && !REPORTER.test(named) && reporter?.includes('kubernetes-pods');
    if (reporter && !isOwn) return reportedOwner(labels, reporter);
    const shipped = named && SHIPPER.test(named) ? shippedOwner(others) : undefined;
    if (shipped) return { ...shipped, reporter: named };
  }
  const pod = given.component_label ? undefined : POD_LABELS.map((name) => labels[name]).find(Boolean);
  const container = 'container' in others ? undefined : labels.container;
  const around = workloadAround(container, pod);
  if (around && container)
    return { component: around, instance: take(others, INSTANCE_LABELS), others: { ...others, container } };
  const node = given.component_label ? undefined : labels.node;
  return { component: named ?? (pod ? workloadOf(pod) : node), instance: take(others, INSTANCE_LABELS), others };
}

export function noOwner(labels: Labels): string {
  const found = Object.keys(labels).join(', ') || 'none';
  return `no label names its component (it has: ${found}). Give this file a "component_label" or a "component"`;
}
