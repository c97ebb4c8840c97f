import { expect, test } from 'vitest';
import { systemSchema } from '../../contract/system.js';
import { valuesOf } from '../../faults/signatures/measures.js';
import { Switchboard } from '../../faults/switchboard.js';
import { heavyTailedUs, Purpose } from '../../simulator/draws.js';
import { runVirtual } from '../../simulator/virtual/run-virtual.js';

const quiet = (component) => ({ kind: 'service', error_rate: 0, ...component });
const fixed = (wait_ms, more = {}) => ({ cpu_ms: 0, wait_ms, spread: 0, ...more });

/** Runs users → front → back for a minute. `settings`, one layer or several, apply to back from the start. */
function run({ front = {}, back = {}, step = 'back.get', others = {}, settings = {}, timeout_ms = 4000 }) {
  const system = systemSchema.parse({
    id: 'pair',
    requests_per_s: 20,
    journeys: { visit: { call: 'front.get', timeout_ms } },
    components: {
      front: quiet({ workers: 500, operations: { get: fixed(1, { calls: [step] }) }, ...front }),
      back: quiet({ operations: { get: fixed(10) }, ...back }),
      ...others,
    },
  });
  const stage = {
    system,
    workload: { shape: 'steady', surges: [], crawls: [] },
    streamKey: 'k',
    durationUs: 60e6,
    scrapeEveryUs: 5e6,
  };
  const board = new Switchboard();
  const layers = [settings].flat().map((layer) => board.set(['back-0'], layer));
  const { spans, events, samples } = runVirtual(stage, layers);
  const series = (component, metric) =>
    valuesOf(
      samples.filter((sample) => sample.component === component),
      metric,
    );
  const of = (component, kind) => [...spans].filter((span) => span.component === component && span.kind === kind);
  return {
    users: of('users', 'client'),
    calls: of('front', 'client'),
    served: of('back', 'server'),
    of,
    events,
    samples,
    series,
  };
}

const share = (items, holds) => items.filter(holds).length / items.length;

test('a service with bounded workers and queue sheds what it cannot hold, while users keep coming', () => {
  const front = { client: { retries: 0, pool: 100 } };
  const { users, served, series } = run({
    front,
    back: { workers: 2, max_waiting: 3, operations: { get: fixed(200) } },
  });
  expect(users.length).toBe(run({}).users.length);
  expect(share(served, ({ code }) => code === 'RESOURCE_EXHAUSTED')).toBeCloseTo(0.5, 1);
  expect(Math.max(...series('back', 'workers_busy'))).toBeLessThanOrEqual(2);
  expect(Math.max(...series('back', 'queue_depth'))).toBe(3);
});

test('a slow peer exhausts the pool of its caller', () => {
  const { events, series } = run({
    front: { client: { pool: 2, retries: 0 } },
    back: { operations: { get: fixed(400) } },
  });
  expect(series('front', 'pool_in_use').at(-1)).toBe(2);
  expect(series('front', 'pool_waiting').at(-1)).toBeGreaterThan(5);
  expect(events.some(({ event, params }) => event === 'call.failed' && params.failure === 'pool')).toBe(true);
});

test("a user's deadline cuts short the calls below it", () => {
  const { calls } = run({ timeout_ms: 100, back: { workers: 100, operations: { get: fixed(500) } } });
  expect(new Set(calls.map(({ code }) => code))).toEqual(new Set(['DEADLINE_EXCEEDED']));
  expect(Math.max(...calls.map(({ durationUs }) => durationUs))).toBeLessThan(100_000);
});

test('retries follow a backoff that doubles, and stop at their limit', () => {
  const { calls } = run({ front: { client: { retries: 2, backoff_ms: 100 } }, settings: { running: false } });
  const byTrace = new Map();
  for (const call of calls) byTrace.set(call.trace, [...(byTrace.get(call.trace) ?? []), call]);
  const chains = [...byTrace.values()];
  const meanGapMs = (i) =>
    chains.reduce((sum, chain) => sum + chain[i + 1].startUs - chain[i].startUs, 0) / chains.length / 1000;
  expect(new Set(chains.map((chain) => chain.map(({ attempt }) => attempt).join()))).toEqual(new Set(['1,2,3']));
  expect(meanGapMs(0) / 100).toBeCloseTo(1, 1);
  expect(meanGapMs(1) / 200).toBeCloseTo(1, 1);
});

test('a breaker spares a failing peer most calls', () => {
  const callsWith = (breaker) =>
    run({ front: { client: { retries: 0, breaker } }, settings: { exceptions: { share: 1 } } }).served.length;
  expect(callsWith(true)).toBeLessThan(callsWith(false) / 5);
});

test('only the misses of a cache reach what is behind it', () => {
  const cache = quiet({ kind: 'cache', hit_rate: 0.8, operations: { get: fixed(1) } });
  const { users, served } = run({ step: { call: 'cache.get', on_miss: ['back.get'] }, others: { cache } });
  expect(served.length / users.length).toBeCloseTo(0.2, 1);
});

test('a queue answers at once, delivers later, and refuses messages when its consumer stops', () => {
  const queue = quiet({ kind: 'queue', consumer: 'back.get', capacity: 30, operations: { put: fixed(1) } });
  const healthy = run({ step: 'queue.put', others: { queue } });
  expect(healthy.of('back', 'consumer').length).toBe(healthy.users.length);
  expect(Math.max(...healthy.users.map(({ durationUs }) => durationUs))).toBeLessThan(30_000);
  const stalled = run({ step: 'queue.put', others: { queue }, settings: { consumerBlocked: true } });
  expect(stalled.series('queue', 'queue_depth').at(-1)).toBe(30);
  expect(share(stalled.users, ({ code }) => code)).toBeGreaterThan(0.9);
});

test('a process over its memory limit is killed, refuses calls while it starts, and comes back small', () => {
  const { calls, series } = run({ back: { startup_s: 6 }, settings: { leakMbPerS: 8 } });
  const memory = series('back', 'memory_mb');
  expect(series('back', 'restarts_total').at(-1)).toBe(2);
  expect(series('back', 'up')).toContain(0);
  expect(Math.max(...memory)).toBeLessThanOrEqual(256);
  expect(memory.some((mb, i) => mb < memory[i - 1] - 100)).toBe(true);
  expect(share(calls, ({ code }) => code === 'UNAVAILABLE')).toBeGreaterThan(0.2);
});

test('each consumer gets every message, and one that stalls holds up no other until the queue is full', () => {
  const others = {
    queue: quiet({ kind: 'queue', consumer: ['back.get', 'audit.get'], capacity: 200, operations: { put: fixed(1) } }),
    audit: quiet({ operations: { get: fixed(1) } }),
  };
  const healthy = run({ step: 'queue.put', others });
  expect(['back', 'audit'].map((name) => healthy.of(name, 'consumer').length)).toEqual(
    Array(2).fill(healthy.users.length),
  );
  const stalled = run({ step: 'queue.put', others, settings: { consumerBlocked: true } });
  expect(stalled.of('audit', 'consumer').length).toBe(stalled.users.filter(({ code }) => !code).length);
  expect(stalled.series('queue', 'queue_depth').at(-1)).toBe(200);
});

test('an instance uses several cores, up to its limit and no further', () => {
  const cores = (cpu_limit_cores) => {
    const back = { cpu_limit_cores, workers: 100, operations: { get: fixed(0, { cpu_ms: 100 }) } };
    const used = run({ front: { client: { pool: 100, retries: 0 } }, back }).series('back', 'cpu_cores');
    return used.reduce((sum, value) => sum + value) / used.length;
  };
  expect(cores(4)).toBeCloseTo(2, 0);
  expect(cores(1.5)).toBeCloseTo(1.5, 1);
});

test('a collection stops every core', () => {
  const { served } = run({
    back: { cpu_limit_cores: 4, workers: 100, operations: { get: fixed(0, { cpu_ms: 1 }) } },
    settings: { gcPauseMs: 400 },
  });
  expect(share(served, ({ durationUs }) => durationUs > 100_000)).toBeGreaterThan(0.2);
});

test('a 20 MB cache lives in health, and is killed by a leak', () => {
  const back = { kind: 'cache', memory_mb: 12, memory_limit_mb: 20 };
  const restarts = (settings) => run({ back, settings }).series('back', 'restarts_total').at(-1);
  expect([restarts({}), restarts({ leakMbPerS: 0.2 }) > 0]).toEqual([0, true]);
});

const leastMs = (spans) => Math.min(...spans.map(({ durationUs }) => durationUs / 1000));

test('two layers of extra work add up, each for its own operation', () => {
  const layers = [{ waitMs: 100 }, { operation: 'get', waitMs: 30 }, { operation: 'put', waitMs: 500 }];
  expect(leastMs(run({ settings: layers.map((extraWork) => ({ extraWork })) }).served)).toBe(140);
});

test('a delay and a partial drop on the way in both take effect', () => {
  const { calls } = run({
    front: { client: { retries: 0, pool: 100, breaker: false } },
    settings: [{ ingress: { delayMs: 200 } }, { ingress: { from: 'front', dropShare: 0.3 } }],
  });
  expect(leastMs(calls)).toBeGreaterThan(180);
  expect(share(calls, ({ code }) => code)).toBeCloseTo(0.3, 1);
});

test('a further share of failures strikes independently, and spares no request that the first struck', () => {
  const struck = (...shares) => {
    const settings = shares.map((each) => ({ exceptions: { share: each } }));
    const { users } = run({ front: { client: { breaker: false } }, settings });
    return { all: users.length, traces: users.filter(({ code }) => code).map(({ trace }) => trace) };
  };
  const both = struck(0.3, 0.5);
  expect(both.traces.length / both.all).toBeCloseTo(0.65, 1);
  expect(both.traces).toEqual(expect.arrayContaining(struck(0.3).traces));
});

test('a sample keeps the counters and buckets behind its rates, and they start again with the process', () => {
  const { samples, served, users } = run({ back: { operations: { get: fixed(10, { cpu_ms: 2 }) } } });
  const last = (instance) => samples.findLast((sample) => sample.instance === instance).counters;
  const counted = ({ process }) => process.latencies.reduce((sum, count) => sum + count);
  const endedIn = (spans) => spans.filter(({ startUs, durationUs }) => startUs + durationUs < 60e6).length;
  expect([counted(last('back-0')), counted(last('visit'))]).toEqual([endedIn(served), endedIn(users)]);
  expect(last('front-0').process.readings.outbound).toBeCloseTo(endedIn(served), -1);
  expect(last('back-0').platform.cpuUs / (2000 * served.length)).toBeCloseTo(1, 1);

  const crashing = run({ back: { startup_s: 1 }, settings: { exitAfterS: 32 } }).samples;
  const counts = crashing.flatMap(({ instance, counters }) => (instance === 'back-0' ? counted(counters) : []));
  expect(counts.flatMap((count, i) => (count < counts[i - 1] ? i : []))).toEqual([6]);
});

test('service times have the stated median and a heavy tail', () => {
  const times = Array.from({ length: 100_000 }, (_, key) => heavyTailedUs(key, Purpose.WaitTime, 10, 0.3)).sort(
    (a, b) => a - b,
  );
  expect(times[50_000] / 10_000).toBeCloseTo(1, 1);
  expect(times[99_000] / (10_000 * 99 ** 0.3)).toBeCloseTo(1, 1);
  expect(times.at(-1)).toBeGreaterThan(15 * times[50_000]);
});
