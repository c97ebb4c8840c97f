import { componentOf } from '../../contract/system.js';
import { USERS } from '../../contract/telemetry.js';
import { Instance } from '../../simulator/service/instance.js';
import type { Settings } from '../../simulator/settings.js';
import type { ProcessScrape } from '../../simulator/telemetry/counters.js';
import { users } from '../../simulator/workload/users.js';
import type { Orders, Part } from '../protocol.js';
import { peersOf, portsOf } from './addresses.js';
import { ProcessHost } from './host.js';
import { type Caller, monotonicUs } from './kernel.js';
import { Memory } from './memory.js';
import { listen, Peer } from './transport.js';
import { warmUp } from './warm-up.js';

function known<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`this process has no ${what}`);
  return value;
}

/** The program in a container: one life of one instance, or the users. */
export class Service implements Orders {
  private part: Part | undefined;
  private port: number | undefined;
  private host: ProcessHost | undefined;
  private instance: Instance | undefined;
  private memory: Memory | null = null;
  private readonly peers = new Map<string, Peer>();

  async prepare(part: Part): Promise<void> {
    const ports = portsOf(part.stage.system);
    this.part = part;
    this.port = ports.get(part.instance);
    for (const peer of peersOf(part)) this.peers.set(peer, new Peer(known(ports.get(peer), `port for ${peer}`)));
    await warmUp();
    if (part.component !== USERS) this.memory = new Memory(componentOf(part.stage.system, part.component));
  }

  clockUs(): number {
    return monotonicUs();
  }

  async listen(): Promise<void> {
    await listen(known(this.port, 'port'), (request, answer) => {
      const { instance, host } = this;
      // Out of the handler, since grpc-js would turn a bug in service code into a failed call.
      if (instance) queueMicrotask(() => host?.kernel.spawn(instance.serve(request), answer));
      else answer('refused');
    });
  }

  async connect(): Promise<void> {
    await Promise.all([...this.peers.values()].map((peer) => peer.connect()));
  }

  begin({ originUs, settings }: Parameters<Orders['begin']>[0]): void {
    const { stage, component, instance } = known(this.part, 'part');
    const call: Caller = (peer, ...rest) => known(this.peers.get(peer), `way to ${peer}`).call(...rest);
    const host = new ProcessHost(originUs, call, this.memory);
    this.host = host;
    host.kernel.enter(() => {
      if (component === USERS) host.spawn(users(host, stage));
      else this.instance = new Instance(host, stage, component, instance, settings);
    });
  }

  configure(settings: Settings): void {
    this.host?.kernel.enter(() => this.instance?.configure(settings));
  }

  scrape(atUs: number): Promise<ProcessScrape> {
    const { kernel, meters } = known(this.host, 'host');
    const instance = known(this.instance, 'instance');
    return new Promise((resolve) => {
      kernel.at(atUs, () => kernel.enter(() => resolve(meters.scrape(instance.readings()))));
    });
  }

  drain(): Promise<void> {
    return known(this.host, 'host').kernel.idle();
  }
}
