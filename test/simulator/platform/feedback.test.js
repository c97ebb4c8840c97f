import { describe, expect, test } from 'vitest';
import { mean } from '../../../contract/averages.js';
import { equip } from '../../../contract/equip.js';
import { systemSchema } from '../../../contract/system.js';
import { runOn } from '../../fixtures/platform.js';

const quick = (more) => ({ cpu_ms: 0, wait_ms: 1, spread: 0, ...more });
const roomy = { error_rate: 0, workers: 500, memory_limit_mb: 2000 };
const client = { retries: 0, pool: 500, store_pool: 500, timeout_ms: 3000 };

const systemOf = (requests_per_s, calls, others, components = {}) =>
  equip(
    systemSchema.parse({
      id: 'loop',
      requests_per_s,
      journeys: { use: { call: 'api.use' } },
      components: {
        api: { ...roomy, kind: 'service', client, operations: { use: quick({ calls }) } },
        batch: { kind: 'job', operations: {} },
        idler: { kind: 'client', operations: {} },
        ...others,
      },
      // An eviction would empty a queue, and the theory knows of none.
      platform: { node: { memory_mb: 8000 }, components },
    }),
  );
/** One core, and so `1000 / cpu_ms` reads a second. */
const store = (cpu_ms) => ({
  ...roomy,
  kind: 'database',
  cpu_limit_cores: 1,
  operations: { select_row: quick({ cpu_ms }) },
});
const ALONE = { db: { read_replicas: 0, max_connections: 1000 } };

// While every attempt times out, λ calls a second with r retries offer λ(1 + r). So a server of capacity μ has a
// second stable state exactly when λ < μ < λ(1 + r). Here λ is 10 and μ is 40.
describe('a retry storm', () => {
  const system = systemOf(10, ['db.select_row'], { db: store(25) }, ALONE);
  const storm = (count, slowS) =>
    runOn(system, 240, function* ({ at, set }) {
      yield* set(['api'], { timeout: { peer: 'db', ms: 250 }, steadyRetries: { peer: 'db', count, waitMs: 20 } });
      yield at(30);
      const end = yield* set(['db'], { extraWork: { operation: null, waitMs: 500 } });
      yield at(30 + slowS);
      yield* end();
    });

  test('has two stable states at one load, when the retries can outrun the server', () => {
    const [calm, tipped] = [storm(7, 0), storm(7, 10)];
    expect(calm.failedShare(180, 235)).toBe(0);
    expect(mean(calm.values('db', 'cpu_cores', 180))).toBeCloseTo(10 / 40, 1);
    expect(tipped.failedShare(0, 28)).toBe(0);
    expect(tipped.failedShare(180, 235)).toBeGreaterThan(0.9);
    expect(mean(tipped.values('db', 'cpu_cores', 180))).toBeGreaterThan(0.95);
  });

  test('has one, when they cannot', () => {
    const tipped = storm(1, 10);
    expect(tipped.failedShare(31, 39)).toBeGreaterThan(0.9);
    expect(tipped.failedShare(180, 235)).toBe(0);
  });
});

describe('a cache that has lost its entries', () => {
  const memo = { ...roomy, kind: 'cache', hit_rate: 1, operations: { get: quick() } };
  const system = systemOf(
    40,
    [{ call: 'memo.get', on_miss: ['db.select_row'] }],
    { memo, db: store(1) },
    { ...ALONE, memo: { keys: 200, ttl_s: 3600 } },
  );
  const emptied = (timeoutMs) =>
    runOn(system, 120, function* ({ at, set }) {
      yield at(20);
      yield* set(['db'], { extraWork: { operation: null, waitMs: 100 } });
      yield* set(['api'], { timeout: { peer: 'db', ms: timeoutMs } });
      const restore = yield* set(['memo'], { cacheCapacityShare: 0 });
      yield at(30);
      yield* restore();
    });

  // After n reads of k equally likely keys, a share 1 − e^(−n/k) of them has been read.
  test('fills as its keys are read', () => {
    const run = emptied(1000);
    expect(run.values('memo', 'cache_entries', 18, 19)).toEqual([200]);
    const [held] = run.values('memo', 'cache_entries', 34, 35);
    expect(Math.abs(held / 200 - (1 - Math.exp((-5 * 40) / 200)))).toBeLessThan(0.12);
    expect(mean(run.values('memo', 'cache_hit_ratio', 100))).toBeGreaterThan(0.98);
  });

  test('stays cold while what is behind it answers too late', () => {
    expect(Math.max(...emptied(50).values('memo', 'cache_entries', 30))).toBe(0);
  });
});

// A backlog of λt drains in λt / (μ − λ). Here λ is 5 and μ is 10, so it takes as long as it took to build.
test("a queue's backlog outlasts its cause, and holds up no other group", () => {
  const consumer = (wait_ms) => ({ ...roomy, kind: 'service', operations: { take: quick({ wait_ms }) } });
  const events = {
    ...roomy,
    kind: 'queue',
    partitions: 1,
    capacity: 10_000,
    consumer: ['mailer.take', 'ledger.take'],
    operations: { publish: quick() },
  };
  const system = systemOf(5, ['events.publish'], { events, mailer: consumer(100), ledger: consumer(1) });
  const run = runOn(system, 120, function* ({ at, set }) {
    yield at(10);
    const free = yield* set(['mailer'], { consumerBlocked: true });
    yield at(40);
    yield* free();
  });
  const lagAt = (second) => run.values('events', 'lag_s', second - 1, second)[0];
  expect(lagAt(40)).toBeGreaterThan(25);
  expect(lagAt(55)).toBeGreaterThan(8);
  expect(lagAt(100)).toBeLessThan(2);
  expect(mean(run.values('ledger', 'requests_per_s', 15, 40))).toBeGreaterThan(4);
});
