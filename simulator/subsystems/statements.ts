import type { Operation } from '../../contract/system.js';
import { tableOf } from '../../contract/tables.js';
import { heavyTailedUs, Purpose } from '../draws.js';
import { type Behaviour, useCpu, wait } from '../effects.js';
import type { Failure, Reply } from '../failures.js';
import type { Process } from '../service/process.js';
import type { Job, Role } from '../service/role.js';
import { amount, total } from '../subsystem.js';
import { Database, type database } from './database.js';
import { HotRows, type hotRows } from './hot-rows.js';
import { Indexes, type indexes } from './indexes.js';
import type { jobs } from './jobs.js';
import { Locks } from './locks.js';
import { Migrations, type migrations } from './migrations.js';
import { Sessions, type sessions } from './sessions.js';

const USUAL_ROWS = 100;
/** The time that each further multiple of the usual rows takes, and the share of it that is CPU. */
const MS_A_COST = 0.5;
const CPU_SHARE = 0.2;

/** The cost of a statement that takes this much longer than usual. */
export const costTaking = (ms: number) => 1 + ms / MS_A_COST;

/** On a platform: a statement's way through a database instance. */
export const statements = {
  settings: {
    primaryReadMs: total(
      amount,
      'On a platform: added to each read on the primary, whose memory is taken up by the pages that it writes.',
    ),
  },
  events: {},
};

type Parts = typeof statements &
  typeof database &
  typeof jobs &
  typeof sessions &
  typeof indexes &
  typeof migrations &
  typeof hotRows;

/** A statement needs a connection and a share of its table's lock, and holds both while it works through its rows. */
export class Statements implements Role {
  private readonly storage: Database;
  private readonly sessions: Sessions;
  private readonly locks: Locks;
  private readonly indexes: Indexes;
  private readonly migrations: Migrations;
  private readonly hotRows: HotRows;
  /** By operation. */
  private readonly tables: Map<string, string>;

  constructor(private readonly process: Process<Parts>) {
    const { system, component, spec } = process;
    this.storage = new Database(process);
    this.sessions = new Sessions(process);
    this.locks = new Locks(process.host);
    this.indexes = new Indexes(process);
    this.migrations = new Migrations(process, this.locks);
    this.hotRows = new HotRows(process, this.locks);
    this.tables = new Map(Object.keys(spec.operations).map((name) => [name, tableOf(system, component, name)]));
  }

  before(job: Job, operation: Operation): Failure | Behaviour<Failure | null> {
    if (operation.writes && !this.process.around.standing.writable) return 'readonly';
    return this.sessions.begin(job.request) ? this.run(job, operation) : 'connections';
  }

  after(job: Job, operation: Operation, reply: Reply): Reply {
    this.end(job);
    return this.storage.after(job, operation, reply);
  }

  tick(): void {
    for (const part of [this.storage, this.indexes, this.migrations, this.hotRows]) part.tick();
    const { tallies } = this.process;
    tallies.lock_waits = this.locks.waiting + this.storage.lockWaits;
    tallies.db_connections = this.sessions.open;
  }

  diskUsedRatio(): number {
    return this.storage.diskUsedRatio();
  }

  private *run(job: Job, operation: Operation): Behaviour<Failure | null> {
    const failure = yield* this.lock(job, operation);
    if (failure) {
      this.end(job);
      return failure;
    }
    const { tallies, around, settings, system } = this.process;
    const { request, span } = job;
    const cost = request.cost * this.indexes.costOf(request.operation);
    const rowsMs = MS_A_COST * (cost - 1);
    let waitMs = (1 - CPU_SHARE) * rowsMs;
    if (operation.writes) tallies.writes_per_s += request.cost;
    else {
      tallies.queries_per_s++;
      tallies.rows_scanned_per_s += Math.round(heavyTailedUs(span, Purpose.Input, USUAL_ROWS * cost, 0.2) / 1000);
      if (around.standing.primary) waitMs += settings.primaryReadMs;
      if (around.standing.lagS > (system.platform?.objectives.freshness_s ?? 0)) job.blemish = 'stale';
    }
    if (rowsMs > 0) yield useCpu(heavyTailedUs(span, Purpose.CpuTime, CPU_SHARE * rowsMs, operation.spread));
    if (waitMs > 0) yield wait(heavyTailedUs(span, Purpose.WaitTime, waitMs, operation.spread));
    return null;
  }

  private *lock(job: Job, operation: Operation): Behaviour<Failure | null> {
    const { locks, hotRows, process } = this;
    const { request } = job;
    const table = this.tableOf(job);
    if (!locks.take(job, table, false)) {
      const stillWaiting = () =>
        process.emit('table.awaited', { table, exclusive: false }, request.trace, request.from);
      const outcome = yield* locks.acquire(job, table, false, request.deadlineUs, stillWaiting);
      if (outcome !== 'granted') return outcome;
    }
    if (operation.writes && hotRows.ruleOf(table)) {
      const outcome = yield* hotRows.update(job, request, table);
      if (outcome !== 'granted') return outcome;
    }
    const hurdle = this.storage.before(job, operation);
    return hurdle === null || typeof hurdle === 'string' ? hurdle : yield* hurdle;
  }

  private end(job: Job): void {
    this.locks.release(job, this.tableOf(job));
    this.sessions.end(job.request);
  }

  private tableOf({ request }: Job): string {
    return this.tables.get(request.operation) ?? '';
  }
}
