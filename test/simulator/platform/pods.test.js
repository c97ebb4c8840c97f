import { describe, expect, test } from 'vitest';
import { mix } from '../../../simulator/draws.js';
import { pickPod } from '../../../simulator/subsystems/routing.js';
import { runOn, smallPlatform } from '../../fixtures/platform.js';

const DEPLOY = { do: 'change', id: 'a', component: 'api', kind: 'deploy' };
const IN_DEPLOY = { change: 'a', processesOf: null };
const BROKEN = { exceptions: { share: 1 } };
const names = (rows) => [...new Set(rows.map(({ instance }) => instance))];

describe('a rollout', () => {
  test.each([
    { replicas: 1, max_surge: 1, max_unavailable: 0 },
    { replicas: 4, max_surge: 1, max_unavailable: 0 },
    { replicas: 4, max_surge: 0, max_unavailable: 1 },
    { replicas: 6, max_surge: 2, max_unavailable: 2 },
  ])('replaces every pod, never goes below its availability, and fails no request: %j', ({ replicas, ...bounds }) => {
    const system = smallPlatform({ api: { replicas }, platform: { components: { api: bounds } } });
    const run = runOn(system, 120, function* ({ at, act }) {
      yield at(10);
      yield act(DEPLOY);
    });
    expect(Math.min(...run.values('api', 'pods'))).toBe(replicas - bounds.max_unavailable);
    expect(Math.max(...run.values('api', 'pods'))).toBeLessThanOrEqual(replicas + bounds.max_surge);
    expect(run.values('api', 'revision', 119)).toEqual(new Array(replicas).fill(2));
    expect(names(run.rows('api'))).toHaveLength(2 * replicas);
    expect(run.failedShare()).toBe(0);
  });

  test('with no draining, fails the requests that are still sent to a pod which has gone', () => {
    const run = runOn(smallPlatform(), 90, function* ({ at, act, set }) {
      yield* set(['api'], { drainS: 0 });
      yield at(10);
      yield act(DEPLOY);
    });
    expect(run.failedShare(10, 60)).toBeGreaterThan(0.05);
    expect(run.failedShare(70, 90)).toBe(0);
  });

  test('fails all the calls of a process whose watch on the pods is stuck, until that process is replaced', () => {
    const run = runOn(smallPlatform(), 150, function* ({ at, act, set }) {
      yield at(5);
      yield* set(['web'], { stuckWatches: { peer: 'api' } }, { change: null, processesOf: 'web' });
      yield at(20);
      yield act(DEPLOY);
      yield at(90);
      yield act({ do: 'restart', component: 'web' });
    });
    expect([run.failedShare(0, 20), run.failedShare(75, 90), run.failedShare(135, 150)]).toEqual([0, 1, 0]);
  });

  test('stops at a pod that never becomes ready, and the old ones serve on', () => {
    const run = runOn(smallPlatform(), 90, function* ({ at, act, set }) {
      yield at(10);
      yield act(DEPLOY);
      yield* set(['api'], { probeTimeoutMs: 0.01 }, IN_DEPLOY);
    });
    expect(run.events('pod.killed', 'api').length).toBeGreaterThan(1);
    expect(run.events('rollout.ended')).toEqual([]);
    expect(run.failedShare()).toBe(0);
  });
});

describe('a carrier', () => {
  test('that is a release outlasts a restart, and ends with a rollback', () => {
    const run = runOn(smallPlatform(), 240, function* ({ at, act, set }) {
      yield act(DEPLOY);
      yield* set(['api'], BROKEN, IN_DEPLOY);
      yield at(70);
      yield act({ do: 'restart', component: 'api' });
      yield at(150);
      yield act({ ...DEPLOY, id: 'b' });
      yield* set(['api'], {}, { change: 'b', processesOf: null, suspends: { names: ['a'] } });
    });
    expect([run.failedShare(0, 8), run.failedShare(135, 150), run.failedShare(220, 240)]).toEqual([0, 1, 0]);
  });

  test('that is a process ends with a restart', () => {
    const run = runOn(smallPlatform(), 90, function* ({ at, act, set }) {
      yield* set(['api'], BROKEN, { change: null, processesOf: 'api' });
      yield at(15);
      yield act({ do: 'restart', component: 'api' });
    });
    expect([run.failedShare(0, 15), run.failedShare(75, 90)]).toEqual([1, 0]);
  });
});

test('a pod that hangs is taken out of service and killed, and its next process is sound', () => {
  const run = runOn(smallPlatform(), 70, function* ({ at, set }) {
    yield at(10);
    yield* set(['api-1'], { frozen: true }, { change: null, processesOf: 'api' });
  });
  expect(run.events('probe.failed', 'api')).toHaveLength(3);
  expect(run.events('pod.killed', 'api')).toHaveLength(1);
  expect(run.failedShare(10, 18)).toBeGreaterThan(0.15);
  expect(run.failedShare(28, 70)).toBe(0);
  expect(run.values('api', 'pods', 69)).toEqual([3, 3, 3]);
});

test('the wait before a restart doubles with each crash', () => {
  const run = runOn(smallPlatform(), 130, function* ({ set }) {
    yield* set(['api-0'], { exitAfterS: 2 });
  });
  const exits = run.events('pod.exited', 'api');
  expect(exits.map(({ params }) => params.backoff_s)).toEqual([0, 10, 20, 40, 80]);
  expect(exits[4].timeUs - exits[3].timeUs).toBeGreaterThan(48e6);
});

test('the autoscaler adds the pods that the load calls for, up to its ceiling, and takes them away later', () => {
  const scaled = (ceiling) =>
    runOn(
      smallPlatform({ api: { replicas: 2 }, platform: { components: { api: { max_replicas: ceiling } } } }),
      260,
      function* ({ at, set }) {
        // 20 requests a second at about 50 ms are one core, and a pod aims at 0.3 of one.
        const undo = yield* set(['api'], { extraWork: { cpuMs: 46 } });
        yield at(100);
        yield* undo();
      },
    );
  const [free, held] = [scaled(4), scaled(3)];
  expect([free.values('api', 'pods', 99, 100)[0], held.values('api', 'pods', 99, 100)[0]]).toEqual([4, 3]);
  expect(held.events('scaler.capped').length).toBeGreaterThan(0);
  expect(free.values('api', 'pods', 259)).toEqual([2, 2]);
});

test('a job has a pod only while its schedule says', () => {
  const run = runOn(
    smallPlatform({ platform: { components: { batch: { schedule: { every_s: 100, for_s: 30 } } } } }),
    400,
  );
  const seconds = run.values('batch', 'ready').filter(Boolean).length;
  expect(names(run.rows('batch')).length).toBeGreaterThanOrEqual(4);
  expect(seconds).toBeGreaterThan(40);
  expect(seconds).toBeLessThan(170);
});

test('when a pod leaves the list, only its own requests move', () => {
  const pods = [1, 2, 3, 4].map((key) => ({ name: `pod-${key}`, key: mix(7, key) }));
  const keys = Array.from({ length: 2000 }, (_, key) => key);
  const moved = keys.filter((key) => pickPod(key, pods) !== pickPod(key, pods.slice(1)));
  expect(moved).toEqual(keys.filter((key) => pickPod(key, pods) === pods[0]));
  expect(moved.length / keys.length).toBeCloseTo(0.25, 1);
});

test('a dead optional service degrades the answers, and fails none', () => {
  const api = { operations: { get: { calls: [{ call: 'memo.get', optional: true }] } } };
  const codes = (objectives) => {
    const { recording } = runOn(smallPlatform({ api, platform: { objectives } }), 10, function* ({ set }) {
      yield* set(['memo'], { running: false });
    });
    return [...new Set(recording.spans.spansOf('users').map(({ code }) => code))];
  };
  expect([codes({}), codes({ complete: false })]).toEqual([['DEGRADED'], [null]]);
});
