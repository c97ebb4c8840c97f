import { z } from 'zod';
import { consumersOf, type Operation } from '../../contract/system.js';
import { chance, choice, mix, Purpose } from '../draws.js';
import { type Behaviour, type Outgoing, wait } from '../effects.js';
import { type Failure, failed, type Reply } from '../failures.js';
import { destinationOf } from '../service/names.js';
import type { Process } from '../service/process.js';
import type { Job, Role } from '../service/role.js';
import { amount, event, flag, portion, type SettingsOf, total } from '../subsystem.js';
import { type consumerGroups, Membership } from './consumer-groups.js';
import type { losses } from './losses.js';
import { type Caller, recordFailure } from './policy.js';

const MAX_DELIVERIES = 30;
const REDELIVERY_US = 700_000;
const MESSAGE_MB = 0.05;
/** On a platform, the rest of a backlog is on disk alone. */
const MOST_IN_MEMORY = 500;

/** A queue, and the handlers that it delivers to. */
export const broker = {
  settings: {
    consumerBlocked: flag(false, 'If true, message handlers block and never acknowledge.'),
    malformedShare: portion("The share of a queue's messages that cannot be decoded."),
    extraCapacity: total(amount, 'Added to the backlog at which a queue refuses messages.'),
    deadLetters: flag(false, 'On a platform: if true, a queue sets a message aside at its first failed delivery.'),
    backlogSkipped: flag(
      false,
      'On a platform: if true, a queue discards the messages that are older than its objective.',
    ),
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

type Message = Job<SettingsOf<typeof broker>>;

const isUsers = ({ request }: Message) => request.trace >= 0;

/** One consumer's way through the queue. */
interface Group {
  consumer: Caller;
  operation: string;
  /** Its place among the groups, which keys its draws. */
  place: number;
  partitions: Message[][];
  unacknowledged: number;
  /** Null with no platform. */
  membership: Membership | null;
}

/** A bounded queue. Each partition delivers in order, so a message that keeps failing holds up those behind it. */
export class Broker implements Role<SettingsOf<typeof broker>> {
  private readonly groups: Group[];
  private readonly allowedLagUs: number;

  constructor(
    private readonly process: Process<typeof broker & typeof consumerGroups & typeof losses>,
    links: { to(peer: string): Caller },
  ) {
    const { platform } = process.system;
    this.allowedLagUs = 1e6 * (platform?.objectives.lag_s ?? Number.POSITIVE_INFINITY);
    this.groups = consumersOf(process.spec).map((endpoint, place) => {
      const { peer, operation } = destinationOf(endpoint);
      const partitions = Array.from({ length: process.spec.partitions }, () => []);
      const membership = platform ? new Membership(process, peer) : null;
      return { consumer: links.to(peer), operation, place, partitions, unacknowledged: 0, membership };
    });
  }

  after(job: Message, _operation: Operation, reply: Reply): Reply {
    const { process } = this;
    if (reply !== 'ok') return reply;
    if (this.backlog() >= process.spec.capacity + process.settings.extraCapacity) {
      process.emit('message.refused', { unacknowledged: this.backlog() }, job.request.trace, job.request.from);
      return 'overloaded';
    }
    process.tallies.writes_per_s++;
    if (this.lagUs() > this.allowedLagUs) job.blemish = 'stale';
    for (const group of this.groups) {
      const partition = choice(job.span, Purpose.Partition, group.partitions);
      group.unacknowledged++;
      process.tallies.owed += Number(isUsers(job));
      if (partition.push(job) === 1) process.host.spawn(this.drain(group, partition));
    }
    return 'ok';
  }

  tick(): void {
    this.process.tallies.lag_s = this.lagUs() / 1e6;
    for (const { membership } of this.groups) membership?.tick();
  }

  /** A message is kept until the slowest group has it. */
  backlog(): number {
    return this.groups.reduce((most, { unacknowledged }) => Math.max(most, unacknowledged), 0);
  }

  heldMb(): number {
    return MESSAGE_MB * (this.process.system.platform ? Math.min(MOST_IN_MEMORY, this.backlog()) : this.backlog());
  }

  /** The age of the oldest message that some group has not acknowledged. */
  private lagUs(): number {
    const nowUs = this.process.host.nowUs();
    let oldestUs = nowUs;
    for (const { partitions } of this.groups)
      for (const partition of partitions) oldestUs = Math.min(oldestUs, partition[0]?.admittedUs ?? nowUs);
    return nowUs - oldestUs;
  }

  private *drain(group: Group, partition: Message[]): Behaviour {
    for (let head = partition[0]; head; head = partition[0]) {
      const lost = yield* this.deliver(group, head);
      if (lost && isUsers(head) && this.process.system.platform) this.process.emit('work.lost', { count: 1 });
      this.process.tallies.owed -= Number(isUsers(head));
      partition.shift();
      group.unacknowledged--;
    }
  }

  /** Says whether the message was lost. One that cannot be decoded was never of use. */
  private *deliver({ consumer, operation, place, membership }: Group, message: Message): Behaviour<boolean> {
    const { process } = this;
    const { request, span, admittedUs } = message;
    const { trace, input } = request;
    let sound = true;
    for (let delivery = 1; delivery <= MAX_DELIVERIES; delivery++) {
      while (membership && membership.pauseUs > 0) yield wait(membership.pauseUs);
      if (process.settings.backlogSkipped && process.host.nowUs() - admittedUs > this.allowedLagUs) return sound;
      // On a platform a message stays as it was written, so those already queued outlast what spoiled them.
      const { malformedShare } = process.system.platform ? message.settings : process.settings;
      const outgoing: Outgoing = {
        operation,
        trace,
        key: mix(span, place),
        input,
        deadlineUs: process.host.nowUs() + 2000 * consumer.terms.timeoutMs,
        flaw: chance(span, Purpose.Input, malformedShare) ? 'encoding' : 'none',
        field: '',
        cost: 1,
        keepS: 0,
        parent: span,
      };
      process.tallies.deliveries_per_s++;
      const reply = yield* consumer.attempt(outgoing, delivery);
      if (!failed(reply)) return false;
      sound = outgoing.flaw === 'none';
      if (reply === 'expelled') membership?.rebalance('lateness');
      const { deadLetters } = process.settings;
      recordFailure(consumer, outgoing, reply, delivery < MAX_DELIVERIES && !deadLetters);
      if (deadLetters) {
        process.emit('message.abandoned', { deliveries: delivery }, trace);
        return sound;
      }
      yield wait(REDELIVERY_US);
    }
    process.emit('message.abandoned', { deliveries: MAX_DELIVERIES }, trace);
    return sound;
  }
}
