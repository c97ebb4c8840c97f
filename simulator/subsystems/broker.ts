import { z } from 'zod';
import type { Operation } from '../../contract/system.js';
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

/** A bounded queue. Each partition delivers in order, so a message that keeps failing holds up those behind it. */
export class Broker implements Role {
  private readonly partitions: Job[][];
  private readonly consumer: Caller;
  private readonly operation: string;
  private messages = 0;

  constructor(
    private readonly process: Process<typeof broker>,
    links: { to(peer: string): Caller },
  ) {
    const { peer, operation } = destinationOf(process.spec.consumer ?? '');
    this.partitions = Array.from({ length: process.spec.partitions }, () => []);
    this.consumer = links.to(peer);
    this.operation = operation;
  }

  after(job: Job, _operation: Operation, reply: Reply): Reply {
    const { process } = this;
    if (reply !== 'ok') return reply;
    if (this.messages >= process.spec.capacity) {
      process.emit('message.refused', { unacknowledged: this.messages }, job.request.trace, job.request.from);
      return 'overloaded';
    }
    const partition = choice(job.span, Purpose.Partition, this.partitions);
    this.messages++;
    if (partition.push(job) === 1) process.host.spawn(this.drain(partition));
    return 'ok';
  }

  backlog(): number {
    return this.messages;
  }

  heldMb(): number {
    return MESSAGE_MB * this.messages;
  }

  private *drain(partition: Job[]): Behaviour {
    for (let head = partition[0]; head; head = partition[0]) {
      yield* this.deliver(head);
      partition.shift();
      this.messages--;
    }
  }

  private *deliver({ request: { trace, input }, span }: Job): Behaviour {
    const { process, consumer, operation } = this;
    for (let delivery = 1; delivery <= MAX_DELIVERIES; delivery++) {
      const outgoing: Outgoing = {
        operation,
        trace,
        key: mix(span, 0),
        input,
        deadlineUs: process.host.nowUs() + 2000 * consumer.terms.timeoutMs,
        flaw: chance(span, Purpose.Input, process.settings.malformedShare) ? 'encoding' : 'none',
        field: '',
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
