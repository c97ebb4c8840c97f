import { z } from 'zod';
import { componentOf } from '../../contract/system.js';
import { chance, Purpose } from '../draws.js';
import type { Process } from '../service/process.js';
import { Slots } from '../service/slots.js';
import { limit, rules, scope, share, struckShare } from '../subsystem.js';

/** No component's name has a space in it. */
const UPLOADS = 'background uploads';

export const pools = {
  settings: {
    poolSize: limit(z.number().int().min(1), "Replaces the size of each of the client's pools."),
    unreturnedConnections: rules(
      z.strictObject({ peer: scope, share }),
      'The share of calls that keep their connection.',
    ),
  },
  events: {},
};

/** An instance's connection pools. Each store has one of its own; all other peers share one. */
export class Pools {
  private readonly pools = new Map<string | null, Slots>();
  /** Connections that were never given back, by peer. */
  private readonly kept = new Map<string, number>();

  constructor(private readonly process: Process<typeof pools>) {}

  to(peer: string): Slots {
    const { kind } = componentOf(this.process.system, peer);
    if (!this.kept.has(peer)) this.kept.set(peer, 0);
    return this.of(kind === 'database' || kind === 'cache' ? peer : null);
  }

  /** The pool of background uploads. No request uses it, but its gauges are summed with the others'. */
  get uploads(): Slots {
    return this.of(UPLOADS);
  }

  /** Ends the use of a connection by the attempt with this key. */
  giveBack(pool: Slots, peer: string, key: number): void {
    if (chance(key, Purpose.Leak, struckShare(this.process.settings.unreturnedConnections, 'peer', peer)))
      this.kept.set(peer, (this.kept.get(peer) ?? 0) + 1);
    else pool.release();
  }

  applySettings(): void {
    for (const [store, pool] of this.pools) pool.resize(this.sizeOf(store));
    // On a platform, what has leaked stays so until the process ends.
    if (this.process.settings.unreturnedConnections.length > 0 || this.process.system.platform) return;
    for (const [peer, count] of this.kept) {
      for (let i = 0; i < count; i++) this.to(peer).release();
      this.kept.set(peer, 0);
    }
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

  private of(store: string | null): Slots {
    const pool = this.pools.get(store) ?? new Slots(this.process.host, this.sizeOf(store));
    this.pools.set(store, pool);
    return pool;
  }

  private sizeOf(store: string | null): number {
    const { settings, spec } = this.process;
    return settings.poolSize ?? (store ? spec.client.store_pool : spec.client.pool);
  }
}
