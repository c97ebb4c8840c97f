import { asWritten, equip } from './equip.js';
import { unknownName } from './errors.js';
import { deploymentOf, isStore, layoutOf, memoryRequestMb, NODE_OWN_MB } from './layout.js';
import { RESOLVER } from './platform.js';
import {
  callsOf,
  componentOf,
  consumersOf,
  MAX_COMPONENTS,
  operationOf,
  type System,
  splitEndpoint,
  systemSchema,
} from './system.js';
import { USERS } from './telemetry.js';
import { type KeyPath, YamlFile } from './yaml-file.js';

const MAX_CALLS_PER_REQUEST = 2000;

type Refuse = (at: KeyPath, message: string) => never;

/** With `extends`, a file takes the keys that it leaves out from one of the known systems. */
export function readSystem(path: string, known: Record<string, System> = {}): System {
  const file = new YamlFile(path);
  const { extends: base, ...own } = Object(file.raw);
  if (base !== undefined && !Object.hasOwn(known, base))
    throw file.error(['extends'], unknownName('system', `${base}`, Object.keys(known)));
  const parent = base === undefined ? undefined : known[base];
  const system = file.parse(systemSchema, parent ? { ...asWritten(parent), id: undefined, ...own } : file.raw);
  checkSystem(system, (at, message) => {
    throw file.error(at, message);
  });
  return system.platform ? equip(system) : system;
}

/** Checks what the schema cannot: that names refer to something, and that calls come to an end. */
export function checkSystem(system: System, refuse: Refuse): void {
  const count = Object.keys(system.components).length;
  if (count > MAX_COMPONENTS) refuse(['components'], `${count} components is over the limit of ${MAX_COMPONENTS}.`);
  if (Object.keys(system.journeys).length === 0) refuse(['journeys'], 'a system needs at least one journey.');
  for (const name of Object.keys(system.components)) checkComponent(system, name, refuse);
  for (const [name, { call }] of Object.entries(system.journeys)) {
    checkEndpoint(system, call, ['journeys', name, 'call'], refuse);
  }
  checkFinite(system, refuse);
  if (system.platform) checkPlatform(equip(system), refuse);
}

function checkPlatform(system: System, refuse: Refuse): void {
  const names = Object.keys(system.components);
  for (const [name, deployment] of Object.entries(system.platform?.components ?? {})) {
    const here = ['platform', 'components', name];
    if (!names.includes(name)) refuse(here, unknownName('component', name, names));
    const { kind, replicas, operations } = componentOf(system, name);
    for (const [table, own] of Object.entries(deployment.tables)) {
      if (kind !== 'database') refuse([...here, 'tables'], `only a database has tables, and "${name}" is a ${kind}.`);
      for (const operation of own.filter((each) => !Object.hasOwn(operations, each)))
        refuse([...here, 'tables', table], unknownName(`operation of ${name}`, operation, Object.keys(operations)));
    }
    for (const fed of deployment.feeds)
      if (!names.includes(fed)) refuse([...here, 'feeds'], unknownName('component', fed, names));
    if (kind !== 'job' && (deployment.schedule || deployment.feeds.length > 0))
      refuse(here, `only a job has a schedule or feeds, and "${name}" is a ${kind}.`);
    if ((deployment.max_replicas ?? replicas) < replicas)
      refuse([...here, 'max_replicas'], `max_replicas must be at least replicas (${replicas}).`);
    if (!isStore(kind) && deployment.max_surge + deployment.max_unavailable === 0)
      refuse(here, 'with max_surge and max_unavailable both 0, no rollout could begin.');
  }
  const { zones, nodes, nodeMemoryMb } = layoutOf(system);
  for (const taken of [RESOLVER, ...zones, ...nodes.map(({ name }) => name)])
    if (names.includes(taken))
      refuse(['components', taken], `"${taken}" is a part of the platform. Give the component another name.`);
  for (const { name, components } of nodes) {
    const requestedMb = components.reduce((mb, each) => mb + memoryRequestMb(system, each), NODE_OWN_MB);
    const cores = components.reduce((sum, each) => sum + deploymentOf(system, each).cpu_request_cores, 0);
    if (requestedMb > nodeMemoryMb || cores > (system.platform?.node.cores ?? 0))
      refuse(
        ['platform'],
        `${name} cannot hold ${components.join(', ')}, which ask for ${Math.ceil(requestedMb)} MiB and ${Number(cores.toFixed(2))} cores. Give more nodes, or larger ones.`,
      );
  }
}

function checkEndpoint(system: System, call: string, at: KeyPath, refuse: Refuse): void {
  const [name, operation] = splitEndpoint(call);
  if (!Object.hasOwn(system.components, name))
    refuse(at, unknownName('component', name, Object.keys(system.components)));
  const { kind, operations } = componentOf(system, name);
  if (kind === 'job' || kind === 'client') refuse(at, `nothing can call a ${kind}. Make "${name}" a service.`);
  const known = Object.keys(operations);
  if (!known.includes(operation)) refuse(at, unknownName(`operation of ${name}`, operation, known));
}

function checkComponent(system: System, name: string, refuse: Refuse): void {
  const { kind, consumer, operations, memory_mb, memory_limit_mb } = componentOf(system, name);
  const here = ['components', name];
  if (name === USERS) refuse(here, `"${USERS}" is where journeys are measured. Give the component another name.`);
  if ((kind === 'job' || kind === 'client') && !system.platform)
    refuse([...here, 'kind'], `a ${kind} needs a platform. Add "platform: {}" to the system.`);
  if (memory_mb >= memory_limit_mb) {
    refuse([...here, 'memory_mb'], `memory_mb (${memory_mb}) must be below memory_limit_mb (${memory_limit_mb}).`);
  }
  if (kind === 'queue' && !consumer) refuse(here, `queue "${name}" needs a consumer, as component.operation.`);
  if (kind !== 'queue' && consumer)
    refuse([...here, 'consumer'], `only a queue has a consumer, and "${name}" is a ${kind}.`);
  consumersOf({ consumer }).forEach((endpoint, i, all) => {
    checkEndpoint(system, endpoint, [...here, 'consumer'], refuse);
    if (all.indexOf(endpoint) < i) refuse([...here, 'consumer'], `"${endpoint}" is listed twice.`);
  });
  for (const [operationName, operation] of Object.entries(operations)) {
    const earlier = new Set<string>();
    for (const { call, at: within } of callsOf(operation)) {
      const at = [...here, 'operations', operationName, ...within];
      if (isStore(kind) || kind === 'provider') refuse(at, `a ${kind} makes no calls. Make "${name}" a service.`);
      checkEndpoint(system, call.call, at, refuse);
      if (call.on_miss && componentOf(system, splitEndpoint(call.call)[0]).kind !== 'cache') {
        refuse(at, `on_miss needs a cache, and "${call.call}" is not on one.`);
      }
      if (call.uses && !earlier.has(call.uses)) refuse(at, `"${call.uses}" is not called earlier in this operation.`);
      earlier.add(call.call);
    }
  }
}

function checkFinite(system: System, refuse: Refuse): void {
  const totals = new Map<string, number>();
  const countCalls = (endpoint: string, trail: string[]): number => {
    const known = totals.get(endpoint);
    if (known !== undefined) return known;
    const [name, operation] = splitEndpoint(endpoint);
    const here = ['components', name, 'operations', operation];
    const onward = callsOf(operationOf(system, endpoint)).map(({ call, at }) => ({ ...call, at: [...here, ...at] }));
    for (const call of consumersOf(componentOf(system, name)))
      onward.push({ call, times: 1, probability: 1, optional: false, at: ['components', name, 'consumer'] });
    const path = [...trail, endpoint];
    let total = 1;
    for (const { call, times, probability, at } of onward) {
      if (path.includes(call)) refuse(at, `call cycle: ${[...path.slice(path.indexOf(call)), call].join(' -> ')}.`);
      total += times * probability * countCalls(call, path);
    }
    if (total > MAX_CALLS_PER_REQUEST) {
      refuse(
        here,
        `${endpoint} leads to ${Math.round(total)} calls, over the limit of ${MAX_CALLS_PER_REQUEST} a request.`,
      );
    }
    totals.set(endpoint, total);
    return total;
  };
  for (const [name, { operations }] of Object.entries(system.components)) {
    for (const operation of Object.keys(operations)) countCalls(`${name}.${operation}`, []);
  }
}
