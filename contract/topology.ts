import { FORMAT_VERSION } from './format.js';
import { deploymentOf, layoutOf } from './layout.js';
import { callsOf, componentOf, consumersOf, type System, splitEndpoint } from './system.js';
import { type Topology, USERS } from './telemetry.js';

const topologies = new WeakMap<System, Topology>();

export function topologyOf(system: System): Topology {
  const topology = topologies.get(system) ?? { ...callGraphOf(system), ...(system.platform && placesOf(system)) };
  topologies.set(system, topology);
  return topology;
}

function placesOf(system: System): Pick<Topology, 'nodes' | 'zones' | 'jobs' | 'clients'> {
  const { zones, nodes } = layoutOf(system);
  const ofKind = (kind: string) =>
    Object.keys(system.components)
      .filter((name) => componentOf(system, name).kind === kind)
      .sort();
  return {
    zones,
    nodes: nodes.map(({ name, zone, components }) => ({ name, zone, components: [...new Set(components)].sort() })),
    jobs: ofKind('job').map((name) => {
      const { schedule, feeds } = deploymentOf(system, name);
      return { name, ...schedule, feeds };
    }),
    clients: ofKind('client'),
  };
}

function callGraphOf(system: System): Topology {
  const names = Object.keys(system.components).sort();
  const calls = (from: string, endpoints: string[]) =>
    [...new Set(endpoints.map((endpoint) => splitEndpoint(endpoint)[0]))].sort().map((to) => ({ from, to }));
  const onward = (name: string) => {
    const spec = componentOf(system, name);
    const called = Object.values(spec.operations).flatMap((operation) =>
      callsOf(operation).map(({ call }) => call.call),
    );
    return [...consumersOf(spec), ...called];
  };
  return {
    format_version: FORMAT_VERSION,
    components: [
      { name: USERS, kind: 'client' },
      ...names.map((name) => ({ name, kind: componentOf(system, name).kind })),
    ],
    calls: [
      ...calls(
        USERS,
        Object.values(system.journeys).map(({ call }) => call),
      ),
      ...names.flatMap((name) => calls(name, onward(name))),
    ],
  };
}
