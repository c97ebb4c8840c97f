import type { Contacts, Ports } from '../protocol.js';
import type { Caller } from './kernel.js';
import { Peer } from './transport.js';

/** One process's channels to the others. On a platform they come and go with the pods. */
export class Peers {
  private ports: Ports;
  private readonly open = new Map<string, Peer>();

  constructor({ ports, peers }: Contacts) {
    this.ports = ports;
    for (const instance of peers) this.to(instance);
  }

  async connect(): Promise<void> {
    await Promise.all([...this.open.values()].map((peer) => peer.connect()));
  }

  /** Closes the channels to pods that are gone, which would otherwise keep trying to connect. */
  renew(ports: Ports): void {
    this.ports = ports;
    for (const [instance, peer] of this.open) {
      if (instance in ports) continue;
      peer.close();
      this.open.delete(instance);
    }
  }

  readonly call: Caller = (instance, request, timeoutUs, answer) => {
    const peer = this.to(instance);
    if (peer) peer.call(request, timeoutUs, answer);
    else setImmediate(answer, 'refused');
  };

  private to(instance: string): Peer | undefined {
    const port = this.ports[instance];
    if (port !== undefined && !this.open.has(instance)) this.open.set(instance, new Peer(port));
    return this.open.get(instance);
  }
}
