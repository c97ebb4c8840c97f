import { z } from 'zod';
import { deploymentOf } from '../../contract/layout.js';
import type { Request } from '../effects.js';
import type { Process } from '../service/process.js';
import { event, rules, scope } from '../subsystem.js';

/** On a platform: the connections to a database. The controller keeps count of those that pools hold open. */
export const sessions = {
  settings: {
    idleConnections: rules(
      z.strictObject({ peer: scope, count: z.number().int().min(1) }),
      'On a platform: the connections that each pod keeps open to each instance of a database, used or not.',
    ),
  },
  events: {
    'connection.refused': event('A database had no connection left. Its peer is the caller.', { limit: z.number() }),
  },
};

/** A statement runs on one of its caller's pooled connections or, if all are busy, on one opened for it alone. */
export class Sessions {
  private readonly limit: number;
  /** Statements under way, by caller. */
  private readonly busy = new Map<string, number>();

  constructor(private readonly process: Process<typeof sessions>) {
    this.limit = deploymentOf(process.system, process.component).max_connections;
  }

  get open(): number {
    const { pooled } = this.process.around;
    let open = 0;
    for (const caller in pooled) open += pooled[caller] ?? 0;
    for (const [caller, busy] of this.busy) open += Math.max(0, busy - this.pooledBy(caller));
    return Math.min(this.limit, open);
  }

  /** Says whether a statement has a connection. If so, call `end` when it is over. */
  begin({ from, trace }: Request): boolean {
    const busy = this.busy.get(from) ?? 0;
    if (busy >= this.pooledBy(from) && this.open >= this.limit) {
      this.process.emit('connection.refused', { limit: this.limit }, trace, from);
      return false;
    }
    this.busy.set(from, busy + 1);
    return true;
  }

  end({ from }: Request): void {
    this.busy.set(from, (this.busy.get(from) ?? 1) - 1);
  }

  private pooledBy(caller: string): number {
    const { pooled } = this.process.around;
    return Object.hasOwn(pooled, caller) ? (pooled[caller] ?? 0) : 0;
  }
}
