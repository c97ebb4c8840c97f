import type { Operation } from '../../contract/system.js';
import { Purpose, uniform } from '../draws.js';
import { type Behaviour, wait } from '../effects.js';
import type { Reply } from '../failures.js';
import type { Job } from './call-plan.js';
import type { Process } from './process.js';
import type { Role } from './role.js';
import { Slots } from './slots.js';
import { NO_SPACE } from './wording.js';

const SLOW_STATEMENT_US = 250_000;
const SLOW_LOCK_US = 100_000;
const BETWEEN_TRANSACTIONS_US = 40_000;
const DISK_GROWTH_PER_S = 2e-6;

/** Writes need disk space, and queue behind any transaction that holds the lock. */
export class Database implements Role {
  private readonly lock: Slots;
  private transacting = false;

  constructor(private readonly process: Process) {
    this.lock = new Slots(process.host, 1);
  }

  *handle({ request }: Job, { writes }: Operation, work: Behaviour<Reply>): Behaviour<Reply> {
    const { process, lock } = this;
    const startUs = process.host.nowUs();
    if (writes) {
      if (this.diskUsedRatio() >= 1) {
        process.log('error', `could not extend file for ${request.operation}: ${NO_SPACE}`, request.trace);
        return 'internal';
      }
      const locked = lock.take() || (yield* lock.queue(request.deadlineUs - startUs));
      const waitedUs = process.host.nowUs() - startUs;
      if (waitedUs > SLOW_LOCK_US) {
        process.log(
          'warn',
          `${request.operation} waited ${Math.round(waitedUs / 1000)} ms for a row lock`,
          request.trace,
        );
      }
      if (!locked) return 'deadline';
      lock.release();
    }
    const reply = yield* work;
    const tookUs = process.host.nowUs() - startUs;
    if (tookUs > SLOW_STATEMENT_US) {
      process.log('warn', `duration: ${Math.round(tookUs / 1000)} ms  statement: ${request.operation}`, request.trace);
    }
    return reply;
  }

  tick(): void {
    const { host, key, settings } = this.process;
    // In health, too, a transaction now and then holds the lock for a moment.
    const strayMs = uniform(key + Math.floor(host.nowUs() / 1e6), Purpose.Leak) < 0.01 ? 250 : 0;
    if (!this.transacting && (settings.lockHoldMs > 0 || strayMs > 0)) host.spawn(this.transact(strayMs));
  }

  diskUsedRatio(): number {
    const { host, key, settings } = this.process;
    const usual = 0.35 + 0.3 * uniform(key, Purpose.Housekeeping) + (DISK_GROWTH_PER_S * host.nowUs()) / 1e6;
    return Math.min(1, usual + settings.diskGrowthRatio + (settings.batch?.diskRatio ?? 0));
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
