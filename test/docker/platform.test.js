import Dockerode from 'dockerode';
import { expect } from 'vitest';
import { COLUMN } from '../../contract/platform-metrics.js';
import { whyNodesAreUnshared } from '../../docker/platform/nodes.js';
import { runDocker } from '../../docker/run-docker.js';
import { Switchboard } from '../../faults/switchboard.js';
import { needs, testWith } from '../fixtures/needs.js';
import { SECOND, stageOf } from './fixtures/stages.js';

const withDocker = testWith(needs.docker());
const engine = new Dockerode();

/** One node of one core. */
function onOneNode(components, platform, seconds) {
  return stageOf(components, ['web'], seconds, { zones: 1, nodes: 1, node: { cores: 1 }, ...platform });
}

/** This process's containers, as the engine describes them, by name. */
async function containers() {
  const all = await engine.listContainers({ all: true, filters: { label: ['faultbed.owner'] } });
  const own = all.filter(({ Labels }) => Labels['faultbed.owner'].split('-')[1] === String(process.pid));
  const described = await Promise.all(own.map(({ Id }) => engine.getContainer(Id).inspect()));
  return Object.fromEntries(described.map((each) => [each.Name.replace(/^\/faultbed-\w+-/, ''), each]));
}

const named = (seen, prefix) => Object.entries(seen).flatMap(([name, each]) => (name.startsWith(prefix) ? each : []));
const at = (seconds) => ({ kind: 'sleep', untilUs: seconds * SECOND });

withDocker("a node's pods share its limits in the kernel", async () => {
  const busy = { cpu_limit_cores: 0.9 };
  const steady = { max_replicas: 1, probe: { timeout_ms: 60_000 } };
  const stage = onOneNode({ web: busy, other: busy }, { components: { web: steady, other: steady } }, 14);
  let seen;
  function* spin() {
    seen = containers();
    yield* new Switchboard(stage.system).set(['web', 'other'], { spinSliceMs: 20 });
  }
  const { samples } = await runDocker(stage, [spin()]);
  const { 'node-1': node, ...others } = await seen;
  expect(await containers()).toEqual({});
  if (await whyNodesAreUnshared(engine)) return expect(node).toBeUndefined();

  expect(node.HostConfig.CpuQuota).toBe(node.HostConfig.CpuPeriod);
  expect(node.HostConfig.Memory).toBeGreaterThan(0);
  for (const pod of [...named(others, 'web-'), ...named(others, 'other-')])
    expect(pod.HostConfig.CgroupParent).toContain(node.Id);
  const cores = samples.filter(({ component }) => component === 'node-1').map(({ values }) => values[COLUMN.cpu_cores]);
  // Left to their own limits, the two would take 1.8.
  expect(cores.reduce((a, b) => a + b) / cores.length).toBeLessThan(1.1);
});

withDocker('a rollout, a failed probe and an eviction start and stop real containers', async () => {
  const quick = { drain_s: 1, max_replicas: 1 };
  const stage = onOneNode(
    { web: { startup_s: 1 }, stuck: { startup_s: 1 }, greedy: { startup_s: 1, memory_limit_mb: 2048 } },
    {
      node: { cores: 1, memory_mb: 1400 },
      components: { web: quick, stuck: { ...quick, probe: { period_s: 1 } }, greedy: { memory_request_mb: 100 } },
    },
    50,
  );
  const board = new Switchboard(stage.system);
  const seen = [];
  function* script() {
    seen.push(containers());
    yield at(2);
    yield { kind: 'act', action: { do: 'change', id: 'c1', component: 'web', kind: 'deploy' } };
    const once = (component) => [undefined, { change: null, processesOf: component }];
    yield* board.set(['stuck'], { frozen: true }, ...once('stuck'));
    yield at(25);
    yield* board.set(['greedy'], { leakMbPerS: 150 }, ...once('greedy'));
    yield at(48);
    seen.push(containers());
  }
  const { events } = await runDocker(stage, [script()]);
  const [before, after] = await Promise.all(seen);
  const happened = (event) => events.filter((record) => record.event === event).map(({ component }) => component);
  const ids = (when, component) => named(when, `${component}-`).map(({ Id }) => Id);

  expect(happened('rollout.ended')).toEqual(['web']);
  expect(ids(after, 'web')).toHaveLength(1);
  expect(ids(after, 'web')).not.toEqual(ids(before, 'web'));

  expect(happened('pod.killed')).toContain('stuck');
  const [[was], [is]] = [before, after].map((when) => named(when, 'stuck-'));
  expect([is.Id, is.State.Status]).toEqual([was.Id, 'running']);
  expect(is.State.Pid).not.toBe(was.State.Pid);

  expect(happened('pod.evicted')).toContain('greedy');
  expect(ids(after, 'greedy')).not.toContain(ids(before, 'greedy')[0]);
  expect(await containers()).toEqual({});
});
