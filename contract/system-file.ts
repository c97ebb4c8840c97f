import { unknownName } from './errors.js';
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

export function readSystem(path: string): System {
  const file = new YamlFile(path);
  const system = file.parse(systemSchema);
  checkSystem(system, (at, message) => {
    throw file.error(at, message);
  });
  return system;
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
}

function checkEndpoint(system: System, call: string, at: KeyPath, refuse: Refuse): void {
  const [name, operation] = splitEndpoint(call);
  if (!Object.hasOwn(system.components, name))
    refuse(at, unknownName('component', name, Object.keys(system.components)));
  const known = Object.keys(componentOf(system, name).operations);
  if (!known.includes(operation)) refuse(at, unknownName(`operation of ${name}`, operation, known));
}

function checkComponent(system: System, name: string, refuse: Refuse): void {
  const { kind, consumer, operations, memory_mb, memory_limit_mb } = componentOf(system, name);
  const here = ['components', name];
  if (name === USERS) refuse(here, `"${USERS}" is where journeys are measured. Give the component another name.`);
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
      if (kind !== 'gateway' && kind !== 'service') refuse(at, `a ${kind} makes no calls. Make "${name}" a service.`);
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
