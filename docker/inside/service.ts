import { componentOf, coresOf } from '../../contract/system.js';
import { USERS } from '../../contract/telemetry.js';
import type { Vitals } from '../../simulator/platform/driver.js';
import { Instance } from '../../simulator/service/instance.js';
import type { Settings } from '../../simulator/settings.js';
import type { Cluster } from '../../simulator/surroundings.js';
import { users } from '../../simulator/workload/users.js';
import type { Contacts, News, Orders, Part, Scraped } from '../protocol.js';
import { cgroupPath, delayedUs, residentBytes, usedUs } from './accounts.js';
import { ProcessHost } from './host.js';
import { monotonicUs } from './kernel.js';
import { Memory } from './memory.js';
import { Peers } from './peers.js';
import { type Processor, processorOf } from './processor.js';
import { listen } from './transport.js';
import { warmUp } from './warm-up.js';

function known<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`this process has no ${what}`);
  return value;
}

/** The program in a container: one life of one instance, or the users. In a node's container it is never prepared. */
export class Service implements Orders {
  private part: (Part & Contacts) | undefined;
  private peers: Peers | undefined;
  private processor: Processor | undefined;
  private host: ProcessHost | undefined;
  private instance: Instance | undefined;
  private memory: Memory | null = null;
  private readonly directory: { cluster: Cluster | null } = { cluster: null };
  /** What booting cost. */
  private atStart = { usedUs: 0, delayedUs: 0 };

  async prepare(part: Part & Contacts): Promise<void> {
    const spec = part.component === USERS ? null : componentOf(part.stage.system, part.component);
    this.part = part;
    this.peers = new Peers(part);
    this.processor = processorOf(spec ? coresOf(spec) : 1);
    await warmUp();
    this.memory = spec && new Memory(spec);
  }

  clockUs(): number {
    return monotonicUs();
  }

  cgroup(): string | null {
    return cgroupPath();
  }

  async listen(): Promise<void> {
    const { ports, instance: name } = known(this.part, 'part');
    await listen(known(ports[name], 'port'), (request, answer) => {
      const { instance, host } = this;
      // Out of the handler, since grpc-js would turn a bug in service code into a failed call.
      if (instance) queueMicrotask(() => host?.kernel.spawn(instance.serve(request), answer));
      else answer('refused');
    });
  }

  connect(): Promise<void> {
    return known(this.peers, 'peers').connect();
  }

  begin({ originUs, settings, news }: Parameters<Orders['begin']>[0]): void {
    const { stage, component, instance } = known(this.part, 'part');
    const { call } = known(this.peers, 'peers');
    const host = new ProcessHost(originUs, call, known(this.processor, 'processor'), this.memory);
    this.host = host;
    this.atStart = { usedUs: usedUs(), delayedUs: delayedUs() ?? 0 };
    host.kernel.enter(() => {
      if (component === USERS) host.spawn(users(host, stage, this.directory));
      else this.instance = new Instance(host, stage, component, instance, settings);
      if (news) this.inform(news);
    });
  }

  configure(settings: Settings): void {
    this.host?.kernel.enter(() => this.instance?.configure(settings));
  }

  inform({ around, ports }: News): Vitals | null {
    const { instance } = this;
    this.peers?.renew(ports);
    this.directory.cluster = around.cluster;
    if (!instance) return null;
    instance.inform(around);
    return { memoryMb: residentBytes() / 2 ** 20, cpuUs: usedUs() - this.atStart.usedUs, tallies: instance.tallies };
  }

  async scrape(atUs: number): Promise<Scraped> {
    const { kernel, meters } = known(this.host, 'host');
    const instance = known(this.instance, 'instance');
    const process = await new Promise<Scraped['process']>((resolve) => {
      kernel.at(atUs, () => kernel.enter(() => resolve(meters.scrape(instance.readings()))));
    });
    if (!this.directory.cluster) return { process, delayedUs: null };
    const inAllUs = delayedUs();
    return {
      process: { ...process, tallies: instance.tallies, routes: instance.routes() },
      delayedUs: inAllUs === null ? null : inAllUs - this.atStart.delayedUs,
    };
  }

  drain(): Promise<void> {
    return known(this.host, 'host').kernel.idle();
  }
}
