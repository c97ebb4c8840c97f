export interface Kind {
  kind: string;
  /** Such as v1 or apps/v1. */
  groupVersion: string;
  group: string;
  plural: string;
  shortNames: string[];
  namespaced: boolean;
  /** Whether `kubectl get all` lists it. */
  inAll: boolean;
}

const CLUSTER_WIDE = [
  'Node',
  'Namespace',
  'PersistentVolume',
  'NodeMetrics',
  'SelfSubjectAccessReview',
  'SelfSubjectRulesReview',
];
const IN_ALL = [
  'Pod',
  'Service',
  'ReplicationController',
  'DaemonSet',
  'Deployment',
  'ReplicaSet',
  'StatefulSet',
  'HorizontalPodAutoscaler',
  'CronJob',
  'Job',
];

/** Each is a kind, its plural and its short names. The simulated cluster has none of some. */
const BY_GROUP = {
  v1: [
    ...['Pod pods po', 'Node nodes no', 'Namespace namespaces ns', 'Service services svc', 'Endpoints endpoints ep'],
    ...['ConfigMap configmaps cm', 'Event events ev', 'Secret secrets', 'ServiceAccount serviceaccounts sa'],
    ...[
      'ReplicationController replicationcontrollers rc',
      'ResourceQuota resourcequotas quota',
      'LimitRange limitranges limits',
    ],
    ...['PersistentVolumeClaim persistentvolumeclaims pvc', 'PersistentVolume persistentvolumes pv'],
  ],
  'apps/v1': [
    ...['Deployment deployments deploy', 'ReplicaSet replicasets rs', 'StatefulSet statefulsets sts'],
    ...['DaemonSet daemonsets ds', 'ControllerRevision controllerrevisions'],
  ],
  'batch/v1': ['CronJob cronjobs cj', 'Job jobs'],
  'autoscaling/v2': ['HorizontalPodAutoscaler horizontalpodautoscalers hpa'],
  'networking.k8s.io/v1': ['NetworkPolicy networkpolicies netpol', 'Ingress ingresses ing'],
  'discovery.k8s.io/v1': ['EndpointSlice endpointslices'],
  'coordination.k8s.io/v1': ['Lease leases'],
  'policy/v1': ['PodDisruptionBudget poddisruptionbudgets pdb'],
  'metrics.k8s.io/v1beta1': ['PodMetrics pods', 'NodeMetrics nodes'],
  'authorization.k8s.io/v1': [
    'SelfSubjectAccessReview selfsubjectaccessreviews',
    'SelfSubjectRulesReview selfsubjectrulesreviews',
  ],
};

/** The cluster would have some of these, but a case does not record them. An empty list would mislead. */
export const UNRECORDED = [
  'PersistentVolumeClaim',
  'PersistentVolume',
  'ServiceAccount',
  'ControllerRevision',
  'PodDisruptionBudget',
];

export const KINDS: Kind[] = Object.entries(BY_GROUP).flatMap(([groupVersion, kinds]) =>
  kinds.map((names) => {
    const [kind = '', plural = '', ...shortNames] = names.split(' ');
    const group = groupVersion.replace(/\/?v\w+$/, '');
    return {
      kind,
      groupVersion,
      group,
      plural,
      shortNames,
      namespaced: !CLUSTER_WIDE.includes(kind),
      inAll: IN_ALL.includes(kind),
    };
  }),
);

const versionOf = (groupVersion: string) => ({ groupVersion, version: groupVersion.split('/').at(-1) });

function groupOf(groupVersion: string) {
  const version = versionOf(groupVersion);
  return { name: groupVersion.split('/')[0], versions: [version], preferredVersion: version };
}

function resourcesOf(groupVersion: string) {
  const resources = KINDS.filter((own) => own.groupVersion === groupVersion).map((own) => ({
    name: own.plural,
    singularName: own.kind.endsWith('Metrics') ? '' : own.kind.toLowerCase(),
    namespaced: own.namespaced,
    kind: own.kind,
    verbs: own.kind.endsWith('Review') ? ['create'] : ['get', 'list'],
    shortNames: own.shortNames,
    ...(own.inAll && { categories: ['all'] }),
  }));
  return { kind: 'APIResourceList', apiVersion: 'v1', groupVersion, resources };
}

const NAMED_GROUPS = Object.keys(BY_GROUP).slice(1);

/** What a client asks before anything else, by path. */
export const DISCOVERY = new Map<string, unknown>([
  ['/version', { major: '1', minor: '31', gitVersion: 'v1.31.2', platform: 'linux/amd64' }],
  ['/api', { kind: 'APIVersions', versions: ['v1'], serverAddressByClientCIDRs: [] }],
  ['/api/v1', resourcesOf('v1')],
  ['/apis', { kind: 'APIGroupList', apiVersion: 'v1', groups: NAMED_GROUPS.map(groupOf) }],
  ...NAMED_GROUPS.flatMap((groupVersion): [string, unknown][] => [
    [`/apis/${groupVersion}`, resourcesOf(groupVersion)],
    [`/apis/${groupOf(groupVersion).name}`, { kind: 'APIGroup', apiVersion: 'v1', ...groupOf(groupVersion) }],
  ]),
]);
