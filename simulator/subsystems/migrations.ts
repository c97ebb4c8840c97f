import { z } from 'zod';
import { type Behaviour, wait } from '../effects.js';
import { NO_TRACE } from '../recording.js';
import type { Process } from '../service/process.js';
import { event, rules, type SettingsOf } from '../subsystem.js';
import type { Locks, Owner } from './locks.js';

const ALTER_US = 50_000;
const BETWEEN_TRIES_US = 2_000_000;
const AGE_NOTICE_S = 60;

/** On a platform: what takes a whole table's lock on a database's primary, and what keeps it from that. */
export const migrations = {
  settings: {
    longRead: rules(
      z.strictObject({ table: z.string() }),
      'On a platform: a transaction on the primary keeps reading the table, and shares its lock with all but a migration.',
    ),
    migration: rules(
      z.strictObject({ table: z.string(), from: z.string(), lockTimeoutS: z.number().positive().max(3600) }),
      'On a platform: a component alters the table, for which it needs the lock to itself. It tries until it has.',
    ),
  },
  events: {
    'transaction.old': event('A transaction has been open for long.', { table: z.string(), age_s: z.number() }),
    'table.awaited': event("A statement is still waiting for a table's lock. Its peer is the caller.", {
      table: z.string(),
      exclusive: z.boolean(),
    }),
  },
};

type Migration = SettingsOf<typeof migrations>['migration'][number];

export class Migrations {
  /** By table. */
  private readonly reads = new Map<string, { ageS: number }>();
  /** By table. One that has ended stays, so that it is not run twice. */
  private readonly begun = new Map<string, Owner>();

  constructor(
    private readonly process: Process<typeof migrations>,
    private readonly locks: Locks,
  ) {}

  tick(): void {
    const { settings, around } = this.process;
    this.keepReading(around.standing.primary ? settings.longRead : []);
    this.keepMigrating(around.standing.primary ? settings.migration : []);
  }

  private keepReading(wanted: readonly { table: string }[]): void {
    const { reads, locks } = this;
    for (const [table, read] of reads) {
      if (!wanted.some((rule) => rule.table === table)) {
        reads.delete(table);
        locks.release(read, table);
      } else if (++read.ageS % AGE_NOTICE_S === 0) this.process.emit('transaction.old', { table, age_s: read.ageS });
    }
    for (const { table } of wanted) {
      const read = { ageS: 0 };
      if (!reads.has(table) && locks.take(read, table, false)) reads.set(table, read);
    }
  }

  private keepMigrating(wanted: readonly Migration[]): void {
    const { begun } = this;
    for (const [table, owner] of begun) {
      if (wanted.some((rule) => rule.table === table)) continue;
      begun.delete(table);
      this.locks.withdraw(owner);
    }
    for (const rule of wanted) {
      if (begun.has(rule.table)) continue;
      const owner = {};
      begun.set(rule.table, owner);
      this.process.host.spawn(this.migrate(owner, rule));
    }
  }

  private *migrate(owner: Owner, { table, from, lockTimeoutS }: Migration): Behaviour {
    const { process, locks } = this;
    const stillWaiting = () => process.emit('table.awaited', { table, exclusive: true }, NO_TRACE, from);
    while (this.begun.get(table) === owner) {
      const deadlineUs = process.host.nowUs() + Math.round(1e6 * lockTimeoutS);
      if ((yield* locks.acquire(owner, table, true, deadlineUs, stillWaiting)) === 'granted') {
        yield wait(ALTER_US);
        locks.release(owner, table);
        return;
      }
      yield wait(BETWEEN_TRIES_US);
    }
  }
}
