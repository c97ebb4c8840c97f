import { z } from 'zod';
import type { Operation } from '../../contract/system.js';
import { failed, type Reply } from '../failures.js';
import type { Process } from '../service/process.js';
import type { Job, Role } from '../service/role.js';
import { event, limit } from '../subsystem.js';

const REBALANCE_US = 2_000_000;

const reason = z.enum(['membership', 'lateness']);

/** On a platform: how a consumer's pods share a queue's partitions. */
export const consumerGroups = {
  settings: {
    pollIntervalMs: limit(
      z.number().positive(),
      'On a platform: a consumer that takes longer over a message loses its place in its group, and the message.',
    ),
  },
  events: {
    'group.rebalanced': event(
      'A queue stopped delivering to deal its partitions out again. Its peer is the consumer.',
      {
        upset: reason,
      },
    ),
    'commit.refused': event('A consumer finished a message after losing its place. Its peer is the queue.'),
  },
};

/** A queue's view of one group. Whenever a member comes or goes, none is delivered to for a while. */
export class Membership {
  private members: string | null = null;
  private settledAtUs = 0;

  constructor(
    private readonly process: Process<typeof consumerGroups>,
    private readonly consumer: string,
  ) {}

  /** The time until deliveries may go on. */
  get pauseUs(): number {
    return Math.max(0, this.settledAtUs - this.process.host.nowUs());
  }

  tick(): void {
    const members = this.process.around.cluster.endpoints[this.consumer]?.ready.map(({ name }) => name).join() ?? null;
    if (this.members !== null && members !== this.members) this.rebalance('membership');
    this.members = members;
  }

  /** One that is under way takes in whatever else happens meanwhile. */
  rebalance(upset: z.infer<typeof reason>): void {
    if (this.pauseUs > 0) return;
    this.settledAtUs = this.process.host.nowUs() + REBALANCE_US;
    this.process.emit('group.rebalanced', { upset }, undefined, this.consumer);
  }
}

/** A consumer's side of it. The work on a late message has been done, and will be done again. */
export class Member implements Role {
  constructor(private readonly process: Process<typeof consumerGroups>) {}

  after({ request: { from, trace }, admittedUs }: Job, _operation: Operation, reply: Reply): Reply {
    const { process } = this;
    const { pollIntervalMs } = process.settings;
    if (pollIntervalMs === null || failed(reply) || process.system.components[from]?.kind !== 'queue') return reply;
    if (process.host.nowUs() - admittedUs <= 1000 * pollIntervalMs) return reply;
    process.emit('commit.refused', {}, trace, from);
    return 'expelled';
  }
}
