import { callsOf, componentOf, consumersOf, instancesOf, type System, splitEndpoint } from '../../contract/system.js';
import { USERS } from '../../contract/telemetry.js';
import type { Part } from '../protocol.js';

const FIRST_PORT = 10_000;

/** A run's containers share one network namespace, as in a pod, so an instance's address is a port on loopback. */
export function portsOf(system: System): Map<string, number> {
  const instances = Object.keys(system.components).flatMap((component) => instancesOf(system, component));
  return new Map(instances.map((instance, i) => [instance, FIRST_PORT + i]));
}

/** The instances that a process may call. */
export function peersOf({ stage: { system, workload }, component }: Part): string[] {
  const spec = component === USERS ? null : componentOf(system, component);
  const endpoints = spec
    ? Object.values(spec.operations).flatMap((operation) => callsOf(operation).map(({ call }) => call.call))
    : [...Object.values(system.journeys), ...workload.crawls].map(({ call }) => call);
  if (spec) endpoints.push(...consumersOf(spec));
  return [...new Set(endpoints.flatMap((endpoint) => instancesOf(system, splitEndpoint(endpoint)[0])))];
}
