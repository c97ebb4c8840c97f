import { type Deployment, USUAL_DEPLOYMENT } from './platform.js';
import { componentOf, type System, type SystemKind } from './system.js';

const PODS_A_NODE = 7;
/** What a node's own processes take. */
export const NODE_OWN_MB = 300;

export interface NodePlan {
  name: string;
  zone: string;
  /** The components that have a pod here at the start, or whenever they run. */
  components: string[];
}

/** Where everything starts out. It depends on the system alone. */
export interface Layout {
  zones: string[];
  nodes: NodePlan[];
  nodeMemoryMb: number;
  /** The node of each of a component's replicas. What runs outside the platform has none. */
  homes: Map<string, string[]>;
}

export const runsOutside = (kind: SystemKind) => kind === 'provider' || kind === 'client';
/** Its pods keep their names, and their data ties each to its node. */
export const isStore = (kind: SystemKind) => kind === 'database' || kind === 'cache' || kind === 'queue';
export const runsOwnCode = (kind: SystemKind) => kind === 'service' || kind === 'gateway';

export const deploymentOf = ({ platform }: System, component: string): Deployment =>
  platform?.components[component] ?? USUAL_DEPLOYMENT;

export const memoryRequestMb = (system: System, component: string) =>
  deploymentOf(system, component).memory_request_mb ?? componentOf(system, component).memory_mb;

const layouts = new WeakMap<System, Layout>();

/** A system with no platform has no zones and no nodes. */
export function layoutOf(system: System): Layout {
  const layout = layouts.get(system) ?? layOut(system);
  layouts.set(system, layout);
  return layout;
}

/** Deals the pods out in turn, kind by kind, so that replicas fall in different zones and every node has a mix. */
function layOut(system: System): Layout {
  const { platform, components } = system;
  const homes = new Map<string, string[]>();
  if (!platform) return { zones: [], nodes: [], nodeMemoryMb: 0, homes };
  const hosted = Object.entries(components)
    .filter(([, { kind }]) => !runsOutside(kind))
    .sort(([, a], [, b]) => (a.kind < b.kind ? -1 : Number(a.kind > b.kind)));
  const pods = hosted.reduce((sum, [, { replicas }]) => sum + replicas, 0);
  const nodeCount = platform.nodes ?? platform.zones * Math.ceil(pods / PODS_A_NODE / platform.zones);
  const zones = [...'abcdef'].slice(0, Math.min(platform.zones, nodeCount)).map((letter) => `zone-${letter}`);
  const nodes = Array.from(
    { length: nodeCount },
    (_, i): NodePlan => ({ name: `node-${i + 1}`, zone: zones[i % zones.length] as string, components: [] }),
  );
  let dealt = 0;
  for (const [name, { replicas }] of hosted) {
    const own = Array.from({ length: replicas }, () => nodes[dealt++ % nodeCount] as NodePlan);
    for (const node of own) node.components.push(name);
    homes.set(
      name,
      own.map((node) => node.name),
    );
  }
  const requestedMb = nodes.map((node) => node.components.reduce((mb, name) => mb + memoryRequestMb(system, name), 0));
  const roomyMb = 256 * Math.ceil((2 * Math.max(...requestedMb) + NODE_OWN_MB) / 256);
  return { zones, nodes, nodeMemoryMb: platform.node.memory_mb ?? roomyMb, homes };
}
