import { settingIn } from '../../../contract/live/settable.js';
import { settingsOfRule } from '../../../contract/standing-rule.js';
import { topologyOf } from '../../../contract/topology.js';
import { TROUBLED_SHARE } from '../../../faults/reaction.js';
import type { ChangeEvent } from '../../scenarios/scenario.js';
import { KEYS } from '../../scenarios/setting-keys.js';
import { metaOf, uidOf } from './meta.js';
import type { ComponentView, PodView } from './view.js';

/** The keys of these groups are in other objects. */
const NOT_CONFIG = /^(?:annotations|autoscaler|disruption_budget|egress|labels|probe|service|termination)\./;

export function service(view: ComponentView) {
  const { world, component, labels } = view;
  const { port, protocol } = world.cast.of(component);
  const [label = '', value = ''] = view.setting('service.selector').split('=');
  const [distribution, zoned] = [view.setting('service.traffic_distribution'), view.setting('service.topology_keys')];
  return {
    apiVersion: 'v1',
    kind: 'Service' as const,
    metadata: {
      ...metaOf(world, 'Service', component, labels),
      ...(zoned !== 'none' && { annotations: { 'service.kubernetes.io/topology-mode': 'Auto' } }),
    },
    spec: {
      type: 'ClusterIP',
      clusterIP: world.serviceIp(component),
      selector: { [label]: value },
      ports: [{ name: protocol, port, targetPort: port, protocol: 'TCP' }],
      trafficDistribution: distribution === 'none' ? undefined : distribution,
    },
  };
}

/** `others` are another component's pods that its selector also matches. */
export function endpoints(view: ComponentView, others: Iterable<PodView>) {
  const { world, component, labels } = view;
  const { port, protocol } = world.cast.of(component);
  const pods = [...view.pods.values(), ...others].filter(({ node, goneAtUs }) => node && goneAtUs === null);
  const addressOf = ({ name, node }: PodView) => ({
    ip: world.ip(name),
    nodeName: node,
    targetRef: { kind: 'Pod', name, namespace: world.cast.namespace, uid: uidOf(world, 'Pod', name) },
  });
  const subset = {
    addresses: pods.filter(({ ready }) => ready).map(addressOf),
    notReadyAddresses: pods.filter(({ ready }) => !ready).map(addressOf),
    ports: [{ name: protocol, port, protocol: 'TCP' }],
  };
  return {
    apiVersion: 'v1',
    kind: 'Endpoints' as const,
    metadata: metaOf(world, 'Endpoints', component, labels),
    subsets: pods.length > 0 ? [subset] : [],
  };
}

export function networkPolicy(view: ComponentView) {
  const { world, component, labels } = view;
  const allowed = view.setting('egress.allowed_peers').split(',').filter(Boolean);
  const placeOf = (peer: string) =>
    world.cast.of(peer).kind === 'provider'
      ? { ipBlock: { cidr: `${world.serviceIp(peer)}/32` } }
      : { podSelector: { matchLabels: { app: peer } } };
  const resolver = { namespaceSelector: {}, podSelector: { matchLabels: { 'k8s-app': 'kube-dns' } } };
  return {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'NetworkPolicy' as const,
    metadata: metaOf(world, 'NetworkPolicy', `${component}-egress`, labels),
    spec: {
      podSelector: { matchLabels: labels },
      policyTypes: ['Egress'],
      egress: [{ to: [resolver], ports: [{ port: 53, protocol: 'UDP' }] }, { to: [...allowed.map(placeOf)] }].filter(
        ({ to }) => to.length > 0,
      ),
    },
  };
}

/** Its settings and its flags. `all` are the component's changes, also those still to come, whose keys are there already. */
export function configMaps(view: ComponentView, all: readonly ChangeEvent[]) {
  const { world, component, labels } = view;
  const now = view.settings();
  const firstValues = (kind: string) =>
    all
      .flatMap((change) => (change.kind === kind ? (change.diff ?? []) : []))
      .flatMap((entry) => settingIn(entry) ?? [])
      .toReversed()
      .map(({ key, from }) => [key, from] as const);
  const mapOf = (name: string, usual: (readonly [string, string])[]) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap' as const,
    metadata: metaOf(world, 'ConfigMap', `${component}-${name}`, labels),
    data: Object.fromEntries(
      usual.filter(([key]) => !NOT_CONFIG.test(key)).map(([key, value]) => [key, now.get(key) ?? value]),
    ),
  });
  const kinds = world.cast.calleesOf(component).map((callee) => world.cast.of(callee).kind);
  const consumes = topologyOf(world.scenario.system).calls.some(
    ({ from, to }) => to === component && world.cast.of(from).kind === 'queue',
  );
  const uses: Record<string, boolean> = {
    db: kinds.includes('database'),
    cache: kinds.includes('cache'),
    client: kinds.length > 0,
    consumer: consumes,
  };
  const usual = Object.keys(KEYS)
    .filter((key) => uses[key.split('.')[0] ?? ''] ?? true)
    .map((key) => [key, view.setting(key, new Set())] as const);
  const rule = world.scenario.depth?.rules.find((each) => each.component === component);
  const rules = rule ? Object.entries(settingsOfRule({ ...rule, badRatio: TROUBLED_SHARE })) : [];
  return [mapOf('config', [...usual, ...rules, ...firstValues('config')]), mapOf('flags', firstValues('flag'))];
}
