import { z } from 'zod';
import type { Operation } from '../../contract/system.js';
import { Purpose, uniform } from '../draws.js';
import { type Behaviour, wait } from '../effects.js';
import type { Failure, Reply } from '../failures.js';
import type { Process } from '../service/process.js';
import type { Job, Role } from '../service/role.js';
import { Slots } from '../service/slots.js';
import { amount, event, share, total } from '../subsystem.js';
import type { jobs } from './jobs.js';

const SLOW_STATEMENT_US = 250_000;
export const SLOW_LOCK_US = 100_000;
const BETWEEN_TRANSACTIONS_US = 40_000;
const DISK_GROWTH_PER_S = 2e-6;

export const database = {
  settings: {
    lockHoldMs: total(amount, 'A database transaction that holds the write lock for this long, again and again.'),
    diskGrowthRatio: total(share, "Added to a database's disk use. Writes fail when it is full."),
  },
  events: {
    'disk.full': event('A write found no space.', { operation: z.string() }),
    'lock.waited': event('A write waited long for the lock.', { operation: z.string(), waited_ms: z.number() }),
    'statement.slow': event('A statement took long.', { operation: z.string(), took_ms: z.number() }),
  },
};

/** Writes need disk space, and queue behind any transaction that holds the lock. */
export class Database implements Role {
  private readonly lock: Slots;
  private transacting = false;

  constructor(private readonly process: Process<typeof database & typeof jobs>) {
    this.lock = new Slots(process.host, 1);
  }

  get lockWaits(): number {
    return this.lock.waiting;
  }

  before(job: Job, { writes }: Operation): Failure | null | Behaviour<Failure | null> {
    if (!writes) return null;
    if (this.diskUsedRatio() >= 1) {
      this.process.emit('disk.full', { operation: job.request.operation }, job.request.trace);
      return 'internal';
    }
    return this.lock.inUse > 0 ? this.awaitLock(job) : null;
  }

  after({ request: { operation, trace }, admittedUs }: Job, _operation: Operation, reply: Reply): Reply {
    const { process } = this;
    const tookUs = process.host.nowUs() - admittedUs;
    if (tookUs > SLOW_STATEMENT_US)
      process.emit('statement.slow', { operation, took_ms: Math.round(tookUs / 1000) }, trace);
    return reply;
  }

  tick(): void {
    const { host, key, settings } = this.process;
    // In health, too, a transaction now and then holds the lock for a moment.
    const strayMs = uniform(key + Math.floor(host.nowUs() / 1e6), Purpose.Leak) < 0.01 ? 250 : 0;
    if (!this.transacting && (settings.lockHoldMs > 0 || strayMs > 0)) host.spawn(this.transact(strayMs));
  }

  diskUsedRatio(): number {
    const { host, key, settings, around } = this.process;
    const usual = 0.35 + 0.3 * uniform(key, Purpose.Housekeeping) + (DISK_GROWTH_PER_S * host.nowUs()) / 1e6;
    return Math.min(
      1,
      Math.max(around.diskUsedRatio, usual + settings.diskGrowthRatio + (settings.batch?.diskRatio ?? 0)),
    );
  }

  private *awaitLock({ request: { operation, trace, deadlineUs }, admittedUs }: Job): Behaviour<Failure | null> {
    const { process, lock } = this;
    const locked = yield* lock.queue(deadlineUs - admittedUs);
    const waitedUs = process.host.nowUs() - admittedUs;
    if (waitedUs > SLOW_LOCK_US)
      process.emit('lock.waited', { operation, waited_ms: Math.round(waitedUs / 1000) }, trace);
    if (!locked) return 'deadline';
    lock.release();
    return null;
  }

  private *transact(leastMs: number): Behaviour {
    this.transacting = true;
    do {
      if (this.lock.take()) {
        yield wait(Math.round(1000 * Math.max(leastMs, this.process.settings.lockHoldMs)));
        this.lock.release();
      }
      yield wait(BETWEEN_TRANSACTIONS_US);
    } while (this.process.settings.lockHoldMs > 0);
    this.transacting = false;
  }
}
