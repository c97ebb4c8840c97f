import { FORMAT_VERSION } from '../../contract/format.js';
import { callsOf, componentOf, consumersOf, type System, splitEndpoint } from '../../contract/system.js';
import { type Topology, USERS } from '../../contract/telemetry.js';

export function topologyOf(system: System): Topology {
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
