import { fileURLToPath } from 'node:url';
import Dockerode from 'dockerode';
import { expect } from 'vitest';
import { prepareDocker, runDocker } from '../../docker/run-docker.js';
import { HEALTHY } from '../../simulator/settings.js';
import { needs, testWith } from '../fixtures/needs.js';
import { background, until } from '../fixtures/redis-server.js';
import { SECOND, spell, stageOf } from './fixtures/stages.js';

const LONG_RUN = fileURLToPath(new URL('fixtures/long-run.js', import.meta.url));
const withDocker = testWith(needs.docker());

async function containersOf(pid) {
  const all = await new Dockerode().listContainers({ all: true, filters: { label: ['faultbed.owner'] } });
  return all.filter(({ Labels }) => Labels['faultbed.owner'].split('-')[1] === String(pid));
}
const statesOf = async (pid) => (await containersOf(pid)).map(({ State }) => State).sort();

async function longRun(context) {
  const run = background(context, process.execPath, [LONG_RUN]);
  // Hooks run last first, so this clean stop comes before the kill.
  context.onTestFinished(() => run.kill('SIGINT'));
  await run.said('under way');
  await until(async () => expect(await statesOf(run.pid)).toEqual(['paused', 'running', 'running']));
  return run;
}

withDocker('a run publishes no port, joins no network, and leaves no container', async () => {
  let seen;
  function* look() {
    yield { kind: 'sleep', untilUs: SECOND };
    seen = containersOf(process.pid);
  }
  // It ends while its instance is starting again.
  await runDocker(stageOf({ only: { startup_s: 60 } }, ['only'], 4), [look(), spell('only', 2, 3, { running: false })]);
  const [first, second] = (await seen).toSorted((a, b) => a.Names[0].localeCompare(b.Names[0]));
  expect([first.Ports, second.Ports]).toEqual([[], []]);
  expect([first.HostConfig.NetworkMode, second.HostConfig.NetworkMode]).toEqual([`container:${second.Id}`, 'none']);
  expect(await containersOf(process.pid)).toEqual([]);
});

withDocker('a script that throws ends the run, and leaves no container', async () => {
  const run = runDocker(stageOf({ only: {} }, ['only'], 600), [spell('absent', 0.5, 1, {})]);
  await expect(run).rejects.toThrow('there is no instance absent-0');
  expect(await containersOf(process.pid)).toEqual([]);
});

withDocker('a bug in a container ends the run with its stack trace, and is not taken for a crash', async () => {
  function* spoil() {
    yield { kind: 'configure', instance: 'only-0', settings: { ...HEALTHY, extraWork: null } };
  }
  const run = runDocker(stageOf({ only: {} }, ['only'], 20), [spoil()]);
  await expect(run).rejects.toThrow(/only-0 ended with exit code 1.*TypeError/s);
  expect(await containersOf(process.pid)).toEqual([]);
});

withDocker('an abort while containers are starting leaves none', async () => {
  const stop = new AbortController();
  const run = runDocker(stageOf({ many: { replicas: 12 } }, ['many'], 600), [], stop.signal);
  await until(async () => expect((await containersOf(process.pid)).length).toBeGreaterThan(1));
  stop.abort(new Error('enough'));
  await expect(run).rejects.toThrow('enough');
  expect(await containersOf(process.pid)).toEqual([]);
});

withDocker('after kill -9 the next run sweeps up, but spares a live run, which Ctrl-C then clears', async (context) => {
  const [killed, live] = await Promise.all([longRun(context), longRun(context)]);
  await killed.kill('SIGKILL');
  await until(async () => expect(await statesOf(killed.pid)).not.toContain('running'));

  await prepareDocker();
  await until(async () => expect(await statesOf(killed.pid)).toEqual([]));
  expect(await statesOf(live.pid)).toEqual(['paused', 'running', 'running']);

  expect((await live.kill('SIGINT')).all).toContain('interrupted');
  expect(await containersOf(live.pid)).toEqual([]);
});

withDocker("a system that does not fit in the engine's memory is refused before anything starts", async () => {
  const huge = { replicas: 20, memory_mb: 65_000, memory_limit_mb: 65_536 };
  await expect(runDocker(stageOf({ huge }, ['huge'], 10), [])).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(/needs 20 containers and 1300000 MiB.*--runtime virtual/),
  });
});
