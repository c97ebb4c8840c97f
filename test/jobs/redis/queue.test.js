import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { describe, expect, test } from 'vitest';
import { Batch } from '../../../jobs/redis/batch.js';
import { runJobs } from '../../../jobs/run-jobs.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { background, freePort, startRedis, until } from '../../fixtures/redis-server.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
const withRedis = testWith(needs.redis());
const WORKER = fileURLToPath(new URL('../fixtures/gated-worker.js', import.meta.url));
const module = '../test/jobs/fixtures/gated-job.js';
const upTo = (count) => Array.from({ length: count }, (_, i) => i);

async function cluster(context, flags) {
  const path = (name) => at(context.task.id, name);
  const server = await startRedis(context, path('.'), flags);
  const client = new Redis(server.url, { maxRetriesPerRequest: null, lazyConnect: true }).on('error', () => {});
  context.onTestFinished(() => client.disconnect());
  const started = () => (existsSync(path('log')) ? readFileSync(path('log'), 'utf8').trim().split('\n') : []);
  return {
    server,
    client,
    started,
    hasStarted: (count) => until(() => expect(started().length).toBeGreaterThanOrEqual(count)),
    openGate: () => writeFileSync(path('gate'), ''),
    worker: () => background(context, process.execPath, [WORKER, server.url]),
    coordinate({ shared, ...options } = {}) {
      const [results, notices, stop] = [[], [], new AbortController()];
      context.onTestFinished(() => stop.abort());
      const ended = runJobs({
        module,
        redis: server.url,
        inputs: upTo(12),
        shared: { log: path('log'), gate: path('gate'), holdFrom: 1000, ...shared },
        signal: stop.signal,
        onNotice: (notice) => notices.push(notice),
        onResult: (input, { square }) => void results.push([input, square]),
        ...options,
      }).then(
        () => results.toSorted(([a], [b]) => a - b),
        (error) => error,
      );
      return { ended, stop, said: (text) => until(() => expect(notices.join('\n')).toContain(text)) };
    },
  };
}
const SQUARES = upTo(12).map((n) => [n, n * n]);

describe.concurrent('jobs through Redis', () => {
  withRedis("a killed worker's jobs go to the next, and each is counted once", async (context) => {
    const { worker, coordinate, hasStarted, openGate } = await cluster(context);
    const command = coordinate({ shared: { holdFrom: 4 } });
    await command.said('Waiting for a worker');
    const doomed = worker();
    await hasStarted(6);
    await doomed.kill();
    openGate();
    worker();
    expect(await command.ended).toEqual(SQUARES);
  });

  for (const [kept, flags] of [
    ['nothing', []],
    ['its data', ['--appendonly', 'yes']],
  ]) {
    withRedis(`work goes on after Redis is killed and comes back with ${kept}`, async (context) => {
      const { server, worker, coordinate, hasStarted, openGate } = await cluster(context, flags);
      worker();
      const command = coordinate({ shared: { holdFrom: 4 } });
      await hasStarted(6);
      await server.kill();
      await command.said('Lost Redis');
      openGate();
      await server.start();
      expect(await command.ended).toEqual(SQUARES);
    });
  }

  withRedis('a stopped worker gives its jobs back before it exits', async (context) => {
    const { client, worker, coordinate, hasStarted, openGate } = await cluster(context);
    const command = coordinate({ inProcess: true, shared: { holdFrom: 0 } });
    const leaving = worker();
    await hasStarted(2);
    expect((await leaving.kill('SIGTERM')).exitCode).toBe(0);
    const [batch] = await Batch.all(client);
    expect(await batch.openQueue().getActiveCount()).toBe(0);
    openGate();
    worker();
    expect(await command.ended).toEqual(SQUARES);
  });

  withRedis('a command and a worker can both be stopped while Redis is away', async (context) => {
    const { server, worker, coordinate, hasStarted } = await cluster(context);
    const [command, stranded] = [coordinate({ shared: { holdFrom: 0 } }), worker()];
    await hasStarted(2);
    await server.kill();
    await Promise.all([command.said('Lost Redis'), stranded.said('Lost Redis')]);
    command.stop.abort(new Error('enough'));
    expect((await command.ended).message).toBe('enough');
    stranded.kill('SIGTERM');
    expect((await stranded.ended).exitCode).toBe(0);
  });

  withRedis('an interrupted command frees its workers for the next', async (context) => {
    const { worker, coordinate, hasStarted } = await cluster(context);
    worker();
    const first = coordinate({ shared: { holdFrom: 0 } });
    await hasStarted(2);
    const second = coordinate();
    await second.said('busy with an earlier command');
    first.stop.abort();
    expect(await second.ended).toEqual(SQUARES);
  });

  withRedis('results of three times its memory pass through Redis, and none stays behind', async (context) => {
    const { client, worker, coordinate } = await cluster(context, ['--maxmemory', '20mb']);
    worker();
    expect(await coordinate({ inputs: upTo(120), shared: { bytes: 500_000 } }).ended).toHaveLength(120);
    expect(await client.keys('faultbed:outcomes:*')).toEqual([]);
    expect(await Batch.all(client)).toEqual([]);
  });

  withRedis('equal inputs are separate jobs', async (context) => {
    const { worker, coordinate, started } = await cluster(context);
    worker();
    expect(await coordinate({ inputs: [3, 3, 3, 3, 3, 3] }).ended).toHaveLength(6);
    expect(started().length).toBeGreaterThanOrEqual(6);
  });

  withRedis("a job's error stops the command and names the worker", async (context) => {
    const { worker, coordinate } = await cluster(context);
    worker();
    const error = await coordinate({ inputs: [1, 'bad input'] }).ended;
    expect(error).toMatchObject({ name: 'InputError', message: expect.stringMatching(/^On worker .*input is bad$/) });
  });

  withRedis('a worker loads no unknown module, and takes nothing that it does not admit', async (context) => {
    const { worker, coordinate, started } = await cluster(context);
    worker();
    await coordinate({ module: '../test/jobs/fixtures/probe-job.js' }).said('knows no job');
    await coordinate({ shared: { refusal: 'not today.' } }).said('not today.');
    expect(started()).toEqual([]);
  });

  withRedis('a password is used, and never shown', async (context) => {
    const { server, coordinate } = await cluster(context, ['--requirepass', 'right-one']);
    const { message } = await coordinate({ redis: server.url.replace('//', '//:wrong-one@') }).ended;
    expect(message).toContain('WRONGPASS');
    expect(message).not.toContain('wrong-one');
    await coordinate({ redis: server.url.replace('//', '//:right-one@') }).said(`--redis ${server.url}`);
  });
});

test('a wrong URL, or a Redis that is not there, is reported at once', async () => {
  const tryRedis = (redis) => runJobs({ module, shared: {}, inputs: [1], redis, onResult() {} });
  await expect(tryRedis('localhost:6379')).rejects.toMatchObject({ name: 'InputError' });
  await expect(tryRedis(`redis://127.0.0.1:${await freePort()}`)).rejects.toThrow(/Cannot use Redis.*ECONNREFUSED/);
});
