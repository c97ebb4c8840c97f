import { componentOf } from '../../contract/system.js';
import { Link } from './link.js';
import type { Process } from './process.js';
import { Slots } from './slots.js';

/** No component's name has a space in it. */
const UPLOADS = 'background uploads';

/** An instance's links and their pools. Each store has a pool of its own; all other peers share one. */
export class Links {
  private readonly links = new Map<string, Link>();
  private readonly pools = new Map<string | null, Slots>();

  constructor(private readonly process: Process) {}

  to(peer: string): Link {
    const { host, system } = this.process;
    const { kind } = componentOf(system, peer);
    const store = kind === 'database' || kind === 'cache' ? peer : null;
    const pool = this.pools.get(store) ?? new Slots(host, this.sizeOf(store));
    const link = this.links.get(peer) ?? new Link(this.process, peer, pool);
    this.pools.set(store, pool);
    this.links.set(peer, link);
    return link;
  }

  /** The pool of background uploads. No request uses it, but its gauges are summed with the others'. */
  get uploads(): Slots {
    const pool = this.pools.get(UPLOADS) ?? new Slots(this.process.host, this.sizeOf(UPLOADS));
    this.pools.set(UPLOADS, pool);
    return pool;
  }

  applySettings(): void {
    for (const [store, pool] of this.pools) pool.resize(this.sizeOf(store));
    if (!this.process.settings.unreturnedConnections) for (const link of this.links.values()) link.returnConnections();
  }

  totals(): { useUs: number; waitUs: number } {
    const sum = { useUs: 0, waitUs: 0 };
    for (const pool of this.pools.values()) {
      const { useUs, waitUs } = pool.totals();
      sum.useUs += useUs;
      sum.waitUs += waitUs;
    }
    return sum;
  }

  private sizeOf(store: string | null): number {
    const { settings, spec } = this.process;
    return settings.poolSize ?? (store ? spec.client.store_pool : spec.client.pool);
  }
}
