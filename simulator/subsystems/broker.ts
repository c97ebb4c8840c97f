import { z } from 'zod';
import { consumersOf, type Operation } from '../../contract/system.js';
import { chance, choice, mix, Purpose } from '../draws.js';
import { type Behaviour, type Outgoing, wait } from '../effects.js';
import { type Failure, failed, type Reply } from '../failures.js';
import { destinationOf } from '../service/names.js';
import type { Process } from '../service/process.js';
import type { Job, Role } from '../service/role.js';
import { event, flag, portion } from '../subsystem.js';
import { type Caller, recordFailure } from './policy.js';

const MAX_DELIVERIES = 30;
const REDELIVERY_US = 700_000;
const MESSAGE_MB = 0.05;

/** A queue, and the handlers that it delivers to. */
export const broker = {
  settings: {
    consumerBlocked: flag(false, 'If true, message handlers block and never acknowledge.'),
    malformedShare: portion("The share of a queue's messages that cannot be decoded."),
  },
  events: {
    'message.refused': event('A full queue turned a message away. Its peer is the producer.', {
      unacknowledged: z.number(),
    }),
    'message.abandoned': event('A queue gave up delivering a message.', { deliveries: z.number() }),
  },
};

/** A consumer's handler while it is blocked. By the time that it is freed, the queue has given up on the delivery. */
export function* blockedHandler(process: Process<typeof broker>): Behaviour<Failure> {
  while (process.settings.consumerBlocked) yield wait(1_000_000);
  return 'deadline';
}

/** One consumer's way through the queue. */
interface Group {
  consumer: Caller;
  operation: string;
  /** Its place among the groups, which keys its draws. */
  place: number;
  partitions: Job[][];
  unacknowledged: number;
}

/** A bounded queue. Each partition delivers in order, so a message that keeps failing holds up those behind it. */
export class Broker implements Role {
  private readonly groups: Group[];

  constructor(
    private readonly process: Process<typeof broker>,
    links: { to(peer: string): Caller },
  ) {
    this.groups = consumersOf(process.spec).map((endpoint, place) => {
      const { peer, operation } = destinationOf(endpoint);
      const partitions = Array.from({ length: process.spec.partitions }, () => []);
      return { consumer: links.to(peer), operation, place, partitions, unacknowledged: 0 };
    });
  }

  after(job: Job, _operation: Operation, reply: Reply): Reply {
    const { process } = this;
    if (reply !== 'ok') return reply;
    if (this.backlog() >= process.spec.capacity) {
      process.emit('message.refused', { unacknowledged: this.backlog() }, job.request.trace, job.request.from);
      return 'overloaded';
    }
    for (const group of this.groups) {
      const partition = choice(job.span, Purpose.Partition, group.partitions);
      group.unacknowledged++;
      if (partition.push(job) === 1) process.host.spawn(this.drain(group, partition));
    }
    return 'ok';
  }

  /** A message is kept until the slowest group has it. */
  backlog(): number {
    return this.groups.reduce((most, { unacknowledged }) => Math.max(most, unacknowledged), 0);
  }

  heldMb(): number {
    return MESSAGE_MB * this.backlog();
  }

  private *drain(group: Group, partition: Job[]): Behaviour {
    for (let head = partition[0]; head; head = partition[0]) {
      yield* this.deliver(group, head);
      partition.shift();
      group.unacknowledged--;
    }
  }

  private *deliver({ consumer, operation, place }: Group, { request: { trace, input }, span }: Job): Behaviour {
    const { process } = this;
    for (let delivery = 1; delivery <= MAX_DELIVERIES; delivery++) {
      const outgoing: Outgoing = {
        operation,
        trace,
        key: mix(span, place),
        input,
        deadlineUs: process.host.nowUs() + 2000 * consumer.terms.timeoutMs,
        flaw: chance(span, Purpose.Input, process.settings.malformedShare) ? 'encoding' : 'none',
        field: '',
        cost: 1,
        keepS: 0,
        parent: span,
      };
      const reply = yield* consumer.attempt(outgoing, delivery);
      if (!failed(reply)) return;
      recordFailure(consumer, outgoing, reply, delivery < MAX_DELIVERIES);
      yield wait(REDELIVERY_US);
    }
    process.emit('message.abandoned', { deliveries: MAX_DELIVERIES }, trace);
  }
}
