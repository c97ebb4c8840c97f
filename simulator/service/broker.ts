import { type Operation, splitEndpoint } from '../../contract/system.js';
import { chance, choice, mix, Purpose } from '../draws.js';
import { type Behaviour, wait } from '../effects.js';
import { failed, type Reply } from '../failures.js';
import type { Job } from './call-plan.js';
import type { Link } from './link.js';
import type { Links } from './links.js';
import type { Process } from './process.js';
import { logFailure } from './retrying.js';
import type { Role } from './role.js';

const MAX_DELIVERIES = 30;
const REDELIVERY_US = 700_000;
const MESSAGE_MB = 0.05;

/** A bounded queue. Each partition delivers in order, so a message that keeps failing holds up those behind it. */
export class Broker implements Role {
  private readonly partitions: Job[][];
  private readonly link: Link;
  private readonly operation: string;
  private messages = 0;

  constructor(
    private readonly process: Process,
    links: Links,
  ) {
    const [consumer, operation] = splitEndpoint(process.spec.consumer ?? '');
    this.partitions = Array.from({ length: process.spec.partitions }, () => []);
    this.link = links.to(consumer);
    this.operation = operation;
  }

  *handle(job: Job, _operation: Operation, work: Behaviour<Reply>): Behaviour<Reply> {
    const { process } = this;
    const reply = yield* work;
    if (reply !== 'ok') return reply;
    if (this.messages >= process.spec.capacity) {
      process.log(
        'error',
        `refused a message: ${this.messages} are unacknowledged`,
        job.request.trace,
        job.request.from,
      );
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
    const { process, link, operation } = this;
    for (let delivery = 1; delivery <= MAX_DELIVERIES; delivery++) {
      const flaw = chance(span, Purpose.Input, process.settings.malformedShare) ? 'encoding' : 'none';
      const deadlineUs = process.host.nowUs() + 2000 * link.timeoutMs;
      const outgoing = {
        operation,
        trace,
        key: mix(span, 0),
        input,
        deadlineUs,
        flaw,
        field: '',
        parent: span,
      } as const;
      const reply = yield* link.attempt(outgoing, delivery);
      if (!failed(reply)) return;
      logFailure(link, outgoing, reply, delivery < MAX_DELIVERIES);
      yield wait(REDELIVERY_US);
    }
    process.log('error', `moved a message to the dead-letter topic after ${MAX_DELIVERIES} deliveries`, trace);
  }
}
