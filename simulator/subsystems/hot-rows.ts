import { z } from 'zod';
import { type Behaviour, type Request, wait } from '../effects.js';
import type { Process } from '../service/process.js';
import { covers, event, rules, scope } from '../subsystem.js';
import { type database, SLOW_LOCK_US } from './database.js';
import type { LockOutcome, Locks, Owner } from './locks.js';

const UPDATE_US = 1000;
const TALLY_PATIENCE_US = 10_000_000;

/** On a platform: two rows that every write to a table updates, such as a total and a counter. */
export const hotRows = {
  settings: {
    hotRows: rules(
      z.strictObject({ table: z.string(), holdMs: z.number().positive(), restMs: z.number().positive() }),
      'On a platform: writes to the table lock two rows in turn. So does a transaction that works for `holdMs` between the two, again and again.',
    ),
    reversedLocks: rules(
      z.strictObject({ from: scope }),
      "On a platform: this caller's writes lock the two hot rows in the opposite order.",
    ),
  },
  events: {
    'deadlock.found': event('A write was aborted to break a cycle of waits. Its peer is the caller.', {
      operation: z.string(),
      table: z.string(),
    }),
  },
};

export class HotRows {
  /** The tables whose own transaction is running. */
  private readonly tallying = new Set<string>();

  constructor(
    private readonly process: Process<typeof hotRows & typeof database>,
    private readonly locks: Locks,
  ) {}

  ruleOf(table: string) {
    return this.process.settings.hotRows.find((rule) => rule.table === table);
  }

  tick(): void {
    const { settings, around, host } = this.process;
    for (const { table } of settings.hotRows) {
      if (!around.standing.primary || this.tallying.has(table)) continue;
      this.tallying.add(table);
      host.spawn(this.tally(table));
    }
  }

  /** A write's part. */
  *update(owner: Owner, { from, operation, trace, deadlineUs }: Request, table: string): Behaviour<LockOutcome> {
    const { process } = this;
    const reversed = process.settings.reversedLocks.some((rule) => covers(rule.from, from));
    const startUs = process.host.nowUs();
    const outcome = yield* this.lockBoth(owner, table, reversed, UPDATE_US, deadlineUs);
    const waitedUs = process.host.nowUs() - startUs;
    if (outcome === 'deadlock') process.emit('deadlock.found', { operation, table }, trace, from);
    else if (waitedUs > SLOW_LOCK_US)
      process.emit('lock.waited', { operation, waited_ms: Math.round(waitedUs / 1000) }, trace);
    return outcome;
  }

  private *tally(table: string): Behaviour {
    const { process } = this;
    for (let rule = this.ruleOf(table); rule && process.around.standing.primary; rule = this.ruleOf(table)) {
      yield* this.lockBoth({}, table, false, Math.ceil(1000 * rule.holdMs), process.host.nowUs() + TALLY_PATIENCE_US);
      yield wait(Math.ceil(1000 * rule.restMs));
    }
    this.tallying.delete(table);
  }

  private *lockBoth(
    owner: Owner,
    table: string,
    reversed: boolean,
    betweenUs: number,
    deadlineUs: number,
  ): Behaviour<LockOutcome> {
    const { locks } = this;
    const [first, second] = [`${table}\n${Number(reversed)}`, `${table}\n${Number(!reversed)}`];
    let outcome = yield* locks.acquire(owner, first, true, deadlineUs);
    if (outcome !== 'granted') return outcome;
    yield wait(betweenUs);
    outcome = yield* locks.acquire(owner, second, true, deadlineUs);
    locks.release(owner, second);
    locks.release(owner, first);
    return outcome;
  }
}
