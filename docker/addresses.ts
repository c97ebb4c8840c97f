import { splitEndpoint } from '../contract/system.js';
import { USERS } from '../contract/telemetry.js';
import { topologyOf } from '../contract/topology.js';
import type { Contacts, Part, Ports } from './protocol.js';

const FIRST_PORT = 10_000;

/** The ports of a run's instances. A name keeps its port, so a store's next pod is found where the last one was. */
export class Addresses {
  private readonly known = new Map<string, { component: string; port: number }>();
  private listed: Ports = {};

  get ports(): Ports {
    return this.listed;
  }

  add(component: string, instance: string): void {
    const address = this.known.get(instance) ?? { component, port: FIRST_PORT + this.known.size };
    this.known.set(instance, address);
    this.listed = { ...this.listed, [instance]: address.port };
  }

  keepOnly(instances: ReadonlySet<string>): void {
    this.listed = Object.fromEntries(Object.entries(this.listed).filter(([instance]) => instances.has(instance)));
  }

  contactsOf(part: Part): Contacts {
    const { ports } = this;
    const callees = calleesOf(part);
    return { ports, peers: Object.keys(ports).filter((name) => callees.has(this.known.get(name)?.component ?? '')) };
  }
}

function calleesOf({ stage: { system, workload }, component }: Part): Set<string> {
  const called = topologyOf(system).calls.flatMap(({ from, to }) => (from === component ? to : []));
  const crawled = component === USERS ? workload.crawls.map(({ call }) => splitEndpoint(call)[0]) : [];
  return new Set([...called, ...crawled]);
}
