import { expect, test } from 'vitest';
import { equip } from '../../../contract/equip.js';
import { systemSchema } from '../../../contract/system.js';
import { checkSystem } from '../../../contract/system-file.js';
import { tableOf } from '../../../contract/tables.js';
import { valuesOf } from '../../../faults/signatures/measures.js';
import { sending } from '../../../faults/statements.js';
import { Switchboard } from '../../../faults/switchboard.js';
import { victimsOf } from '../../../faults/victims.js';
import { runVirtual } from '../../../simulator/virtual/run-virtual.js';

const fixed = (wait_ms, more = {}) => ({ cpu_ms: 0, wait_ms, spread: 0, ...more });
const caller = (kind, operations) => ({
  kind,
  error_rate: 0,
  workers: 200,
  startup_s: 2,
  client: { retries: 0, store_pool: 100, timeout_ms: 3000 },
  operations: Object.fromEntries(Object.entries(operations).map(([name, call]) => [name, fixed(1, { calls: [call] })])),
});
const rarely = { runs_per_s: 0 };

/** Two services and a job share a database with two tables. */
const bare = (db = {}) =>
  systemSchema.parse({
    id: 'shared',
    requests_per_s: 12,
    journeys: { look: { call: 'seats.look' }, book: { call: 'seats.book' }, rate: { call: 'scores.rate' } },
    components: {
      seats: caller('service', { look: 'db.select_seats', book: 'db.update_seat' }),
      scores: caller('service', { rate: 'db.update_score' }),
      batch: caller('job', { read: 'db.select_seats', write: 'db.update_score' }),
      bot: caller('client', { look: 'seats.look' }),
      db: {
        kind: 'database',
        error_rate: 0,
        workers: 60,
        cpu_limit_cores: 1,
        operations: {
          select_seats: fixed(10),
          update_seat: fixed(10, { writes: true }),
          update_score: fixed(10, { writes: true }),
        },
      },
    },
    platform: { components: { db, batch: rarely, bot: rarely } },
  });
const SYSTEM = equip(bare());

/** A step is [at, settings, fromS, toS] or [action, atS]. */
function run(seconds, ...steps) {
  const board = new Switchboard(SYSTEM);
  function* hold(at, settings, fromS = 0, toS = seconds) {
    yield { kind: 'sleep', untilUs: 1e6 * fromS };
    const undo = yield* board.set([at], settings);
    yield { kind: 'sleep', untilUs: 1e6 * toS };
    yield* undo();
  }
  function* act(action, atS) {
    yield { kind: 'sleep', untilUs: 1e6 * atS };
    yield { kind: 'act', action };
  }
  const workload = { shape: 'steady', surges: [], crawls: [] };
  const { spans, events, samples } = runVirtual(
    { system: SYSTEM, workload, streamKey: 'k', durationUs: 1e6 * seconds, scrapeEveryUs: 5e6 },
    steps.map((step) => (typeof step[0] === 'string' ? hold(...step) : act(...step))),
  );
  const users = [...spans].filter(({ component }) => component === 'users');
  return {
    /** The share of a journey's requests in a period that failed, were stale or took over 300 ms. */
    bad(journey, fromS = 0, toS = seconds) {
      const own = users.filter(
        ({ instance, startUs }) => instance === journey && startUs >= 1e6 * fromS && startUs < 1e6 * toS,
      );
      return own.filter(({ code, durationUs }) => code !== null || durationUs > 300_000).length / own.length;
    },
    at: (name, metric, timeS) =>
      valuesOf(
        samples.filter((sample) => [sample.component, sample.instance].includes(name) && sample.timeUs === 1e6 * timeS),
        metric,
      )[0],
    events: (name) => events.filter(({ event }) => event === name),
  };
}

const LONG_READ = { longRead: { table: 'seat' } };
const MIGRATION = { migration: { table: 'seat', from: 'scores', lockTimeoutS: 60 } };
const HOT_ROWS = { hotRows: { table: 'seat', holdMs: 25, restMs: 25 } };
const batch = (sort, perS, cost) => sending(SYSTEM, 'batch', 'db', { sort, perS, cost });

test('operations meet on the table that their names give, unless the system names it', () => {
  const tables = (system, ...names) => names.map((name) => tableOf(system, 'db', name));
  expect(tables(SYSTEM, 'select_seats', 'update_seat', 'get_address', 'set_status', 'query')).toEqual([
    'seat',
    'seat',
    'address',
    'status',
    'query',
  ]);
  expect(tables(bare({ tables: { trips: ['update_seat'] } }), 'update_seat', 'select_seats')).toEqual([
    'trips',
    'seat',
  ]);
});

test('a table cannot name an operation that the database lacks', () => {
  const refuse = (at, message) => {
    throw new Error(`${at.join('.')}: ${message}`);
  };
  expect(() => checkSystem(bare({ tables: { trips: ['update_set'] } }), refuse)).toThrow(
    /platform.components.db.tables.trips: .*update_seat/,
  );
});

test('a victim can be narrowed by whose calls suffer, and by what the target sends it', () => {
  const callers = (entity, narrowing) => {
    const victim = { is: 'callee', kinds: ['database'], min_replicas: 1, traffic: 'served' };
    const victims = victimsOf(SYSTEM, { targets: { victim: { ...victim, ...narrowing } } }, entity);
    return [...new Set(victims.flatMap(({ flows }) => flows.map(({ from }) => from)))];
  };
  expect(callers('scores', { own_calls: false })).toEqual(['seats']);
  expect(callers('scores', { own_calls: true })).toEqual(['scores']);
  expect(callers('scores', { sent: 'writes' })).toEqual(['seats', 'scores']);
  expect(callers('scores', { sent: 'reads' })).toEqual([]);
});

test('a long read holds nobody up, nor does a migration', () => {
  expect(run(20, ['db', LONG_READ]).bad('book')).toBe(0);
  expect(run(20, ['db', MIGRATION]).bad('book')).toBe(0);
});

test("a migration behind a long read stops its own table's writes, and no other's, until it is taken back", () => {
  const { bad, at, events } = run(40, ['db', LONG_READ], ['db', MIGRATION, 10, 25]);
  expect([bad('book', 0, 10), bad('book', 12, 24), bad('book', 27)]).toEqual([0, 1, 0]);
  expect([bad('rate'), bad('look')]).toEqual([0, 0]);
  expect(at('db-0', 'lock_waits', 20)).toBeGreaterThan(10);
  expect(at('db-0', 'lock_waits', 35)).toBe(0);
  expect(events('table.awaited').filter(({ params }) => params.exclusive)).toMatchObject([{ peer: 'scores' }]);
});

test('a waiting migration goes through when the long read ends', () => {
  const { bad } = run(35, ['db', LONG_READ, 0, 20], ['db', MIGRATION, 10]);
  expect([bad('book', 12, 19), bad('book', 22)]).toEqual([1, 0]);
});

test('writes deadlock only when they take their locks in the opposite order', () => {
  const ordered = run(30, ['db', HOT_ROWS]);
  expect([ordered.bad('book'), ordered.events('deadlock.found')]).toEqual([0, []]);
  const { bad, events } = run(40, ['db', HOT_ROWS], ['db', { reversedLocks: { from: 'seats' } }, 0, 30]);
  expect(bad('book', 2, 30)).toBeGreaterThan(0.4);
  expect(events('deadlock.found').length).toBeGreaterThan(15);
  expect([bad('book', 33), bad('rate')]).toEqual([0, 0]);
});

test('a read with no index scans many rows, and stays slow while the index is built again', () => {
  const { bad, at, events } = run(60, ['db', { missingIndex: { operation: 'select_seats', cost: 1000 } }, 10, 20]);
  const rowsEach = (timeS) => at('db-1', 'rows_scanned_per_s', timeS) / at('db-1', 'queries_per_s', timeS);
  expect(rowsEach(20) / rowsEach(10)).toBeGreaterThan(500);
  expect([bad('look', 0, 10), bad('look', 12, 48), bad('look', 52), bad('book')]).toEqual([0, 1, 0, 0]);
  expect(
    events('index.built')
      .map(({ instance }) => instance)
      .sort(),
  ).toEqual(['db-0', 'db-1']);
});

test("one service's pool takes the connections that others close, and gives them up with its setting", () => {
  const { bad, at, events } = run(70, ['scores', { idleConnections: { peer: 'db', count: 150 } }, 10, 55]);
  expect([at('db-0', 'db_connections', 5) < 10, at('db-0', 'db_connections', 50)]).toEqual([true, 100]);
  expect([at('scores', 'db_connections', 50), at('seats', 'db_connections', 50)]).toEqual([200, 0]);
  expect([bad('book', 0, 10), bad('book', 42, 54), bad('book', 57), bad('rate')]).toEqual([0, 1, 0, 0]);
  expect(new Set(events('connection.refused').map(({ peer }) => peer))).toEqual(new Set(['seats']));
});

test('a replica falls behind writes that outrun it, and serves stale reads long after they have stopped', () => {
  const { bad, at } = run(100, ['batch', batch('writes', 4, 150), 5, 45]);
  // At twice the rate of replay it loses half of each second, and the backlog then takes as long again.
  expect(Math.abs(at('db-1', 'lag_s', 45) - 20)).toBeLessThan(3);
  expect([bad('look', 0, 10), bad('look', 20, 75), bad('look', 90), bad('book')]).toEqual([0, 1, 0, 0]);
});

test("a job's large reads hold up the replica's other reads, and not the primary's writes", () => {
  const { bad } = run(30, ['batch', batch('reads', 12, 3000), 5]);
  expect([bad('look', 0, 5), bad('look', 20), bad('book')]).toEqual([0, 1, 0]);
});

test('reads pay for a crowded primary only once they are sent to it', () => {
  const { bad, at } = run(30, ['db', { primaryReadMs: 400 }], ['seats', { readsToPrimary: { share: 1 } }, 15]);
  expect([bad('look', 0, 14), bad('look', 15)]).toEqual([0, 1]);
  expect([at('db-0', 'queries_per_s', 10), at('db-1', 'queries_per_s', 25)]).toEqual([0, 0]);
});

test('an orderly failover fails no write, but for those of a caller that keeps the old primary', () => {
  const { bad, at } = run(35, ['seats', { keepsPrimary: true }, 5], [{ do: 'fail-over', component: 'db' }, 10]);
  expect([at('db-0', 'primary', 15), at('db-1', 'primary', 15)]).toEqual([0, 1]);
  expect([bad('rate'), bad('look'), bad('book', 0, 17), bad('book', 19)]).toEqual([0, 0, 0, 1]);
});
