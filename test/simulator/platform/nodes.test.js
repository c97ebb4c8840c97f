import { expect, test } from 'vitest';
import { mean } from '../../../contract/averages.js';
import { layoutOf } from '../../../contract/layout.js';
import { runOn, smallPlatform } from '../../fixtures/platform.js';

const homeOf = (system, component, slot = 0) => layoutOf(system).homes.get(component)[slot];
const oneNode = (node) => smallPlatform({ platform: { zones: 1, nodes: 1, node } });

test.each([1, 2, 4])("a node's %i cores are conserved, however many threads its pods have", (cores) => {
  const run = runOn(oneNode({ cores }), 70, function* ({ at, set }) {
    yield at(10);
    yield* set(['batch'], { spinSliceMs: 10 });
  });
  const used = mean(run.values('node-1', 'cpu_cores', 20, 70));
  expect(used).toBeLessThanOrEqual(cores * 1.002);
  expect(used).toBeGreaterThan(cores * 0.99);
  const latency = (from, to) => mean(run.values('api', 'latency_p50_ms', from, to));
  expect(latency(20, 70)).toBeGreaterThan(2 * latency(0, 10));
});

test('a job slows only the pods of its own node', () => {
  const system = smallPlatform();
  const run = runOn(system, 20, function* ({ set }) {
    yield* set(['batch'], { spinSliceMs: 20 });
  });
  const waits = layoutOf(system).nodes.filter(({ name }) => mean(run.values(name, 'cpu_waiting_ratio')) > 0.1);
  expect(waits.map(({ name }) => name)).toEqual([homeOf(system, 'batch')]);
});

test('a node that is short of memory evicts; a service moves, and a store waits for its own node', () => {
  const system = smallPlatform({ platform: { nodes: 2, zones: 2, node: { memory_mb: 2048 } } });
  const node = homeOf(system, 'batch');
  const store = layoutOf(system)
    .nodes.find(({ name }) => name === node)
    .components.find((name) => ['memo', 'db'].includes(name));
  const run = runOn(system, 140, function* ({ at, set }) {
    const undo = yield* set(['batch'], { batch: { cores: 0.1, memoryMb: 1580, diskRatio: 0 } });
    yield at(80);
    yield* undo();
  });
  expect(new Set(run.events('pod.evicted').map(({ params }) => params.node))).toEqual(new Set([node]));
  expect(run.events('pod.evicted', 'batch')).toEqual([]);
  expect(run.values('api', 'pods', 59, 60)).toEqual([3, 3, 3]);
  expect(run.events('pod.pending', store).length).toBeGreaterThan(3);
  expect(Math.min(...run.values(store, 'ready', 135))).toBe(1);
});

test("a lost node's pods stay listed for 40 s, and are replaced 300 s later", () => {
  const system = smallPlatform();
  const node = homeOf(system, 'api');
  const run = runOn(system, 380, function* ({ set }) {
    yield* set([node], { lost: true });
  });
  const ready = (second) => run.values('api', 'pods', second - 1, second)[0];
  expect([ready(35), ready(45), ready(335), ready(375)]).toEqual([3, 2, 2, 3]);
  expect(run.values(node, 'cpu_cores')).toEqual([]);
});

test('a database whose primary is lost promotes its replica', () => {
  const system = smallPlatform();
  const run = runOn(system, 80, function* ({ set }) {
    yield* set([homeOf(system, 'db')], { lost: true });
  });
  expect(run.events('database.promoted').map(({ instance }) => instance)).toEqual(['db-1']);
});

test("a pod's logs fill its node's disk, and stay until the pod is replaced", () => {
  const run = runOn(oneNode({ disk_mb: 200 }), 130, function* ({ at, set, act }) {
    const undo = yield* set(['api'], { logKb: 500 });
    yield at(30);
    yield* undo();
    yield at(50);
    yield act({ do: 'restart', component: 'api' });
  });
  expect(run.values('node-1', 'disk_used_ratio', 49, 50)).toEqual([1]);
  expect(run.values('node-1', 'disk_used_ratio', 129)[0]).toBeLessThan(0.75);
});

test("one pod's connections fill the table for a minute, and others' calls are dropped", () => {
  const run = runOn(oneNode({ connections: 1000 }), 110, function* ({ at, set }) {
    const undo = yield* set(['api'], { extraConnections: 3 });
    yield at(30);
    yield* undo();
  });
  expect(run.failedShare(35, 55)).toBeGreaterThan(0.04);
  expect(run.failedShare(95, 110)).toBe(0);
});

test('the resolver drops the share of lookups that is beyond it, whoever asks', () => {
  const run = runOn(smallPlatform({ platform: { lookups_per_s: 200 } }), 40, function* ({ set }) {
    yield* set(['api'], { extraLookups: 20 });
  });
  const [asked, dropped] = ['requests_per_s', 'errors_per_s'].map((metric) => mean(run.values('resolver', metric, 5)));
  expect(asked - dropped).toBeCloseTo(200, -1);
  expect(run.events('call.failed', 'web').filter(({ params }) => params.failure === 'lookup').length).toBeGreaterThan(
    20,
  );
});

test('a job that takes every core says no more than one that does not', () => {
  const { events } = runOn(smallPlatform(), 10, function* ({ at, set }) {
    yield at(3);
    yield* set(['batch'], { spinSliceMs: 10, batch: { cores: 0.1, memoryMb: 10, diskRatio: 0 } });
  });
  expect(events('job.started', 'batch').map(({ timeUs }) => timeUs)).toEqual([0]);
});
