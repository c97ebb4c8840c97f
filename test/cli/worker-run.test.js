import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { Redis } from 'ioredis';
import { beforeAll, describe, expect } from 'vitest';
import { packagePath } from '../../contract/package.js';
import { readRun } from '../../contract/run.js';
import { Batch } from '../../jobs/redis/batch.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { needs, testWith } from '../fixtures/needs.js';
import { background, startRedis, until } from '../fixtures/redis-server.js';
import { scriptedModel } from '../fixtures/scripted-model.js';
import { BIN, faultbed, workspace } from '../fixtures/workspace.js';

const at = workspace();
const withRedis = testWith(needs.redis());
const ATTEMPTS = 12;
beforeAll(() => void writeMadeUpTestbed(at('bed')));

async function cluster(context) {
  const server = await startRedis(context, at(context.task.id));
  const out = at(context.task.id, 'run');
  const start = (args, { bin = BIN, ...options } = {}) =>
    background(context, process.execPath, [bin, ...args, '--redis', server.url], options);
  return {
    server,
    results: () => readRun(out).results,
    worker: (args = [], options = {}) => start(['worker', '--workers', '2', ...args], options),
    run: (...args) => start(['run', at('bed'), '--out', out, ...args]),
  };
}

/** A model that answers its first four requests, and holds the rest until it is let go. */
async function heldModel(context) {
  let letGo;
  const released = new Promise((resolve) => {
    letGo = resolve;
  });
  const { baseUrl, requests } = await scriptedModel(context, async (_, n) => {
    if (n >= 4) await released;
    return { text: 'none' };
  });
  const holding = () => until(() => expect(requests).toHaveLength(6));
  return {
    requests,
    letGo,
    holding,
    flags: ['--model', 'm', '--base-url', baseUrl],
    allow: ['--allow-base-url', baseUrl],
  };
}

function expectEachAnsweredOnce(results) {
  expect(results.map(({ status }) => status)).toEqual(Array(ATTEMPTS).fill('answered'));
  expect(new Set(results.map(({ case_id }) => case_id)).size).toBe(ATTEMPTS);
}

describe('run --redis', () => {
  withRedis('gives the answers of a local run', async (context) => {
    const { worker, run, results } = await cluster(context);
    worker();
    expect((await run('--agent', 'n-sigma').ended).exitCode).toBe(0);
    await faultbed(['run', at('bed'), '--agent', 'n-sigma', '--out', at('local')]);
    const answers = (rows) => Object.fromEntries(rows.map(({ case_id, ranked }) => [case_id, ranked]));
    expectEachAnsweredOnce(results());
    expect(answers(results())).toEqual(answers(readRun(at('local')).results));
  });

  withRedis('when resumed, collects the answers given while it was dead, and pays for none twice', async (context) => {
    const { server, worker, run, results } = await cluster(context);
    const model = await heldModel(context);
    const redis = new Redis(server.url).on('error', () => {});
    context.onTestFinished(() => redis.disconnect());
    worker(model.allow);
    const doomed = run(...model.flags);
    await model.holding();
    await until(() => expect(results()).toHaveLength(4));
    const [batch] = await Batch.all(redis);
    await until(async () => expect(await batch.finishedJobs()).toEqual([]));
    expect(String(await batch.shared())).not.toMatch(/api\/|store\/|web\//);
    await doomed.kill();
    model.letGo();
    await until(async () => expect((await batch.finishedJobs()).length).toBeGreaterThanOrEqual(2));
    expect((await run(...model.flags).ended).exitCode).toBe(0);
    expectEachAnsweredOnce(results());
    expect(model.requests).toHaveLength(ATTEMPTS);
  });

  withRedis('loses no answer and counts none twice when a worker and Redis are killed', async (context) => {
    const { server, worker, run, results } = await cluster(context);
    const model = await heldModel(context);
    const doomed = worker(model.allow);
    const running = run(...model.flags);
    await model.holding();
    await Promise.all([doomed.kill(), server.kill()]);
    model.letGo();
    await server.start();
    worker(model.allow);
    expect((await running.ended).exitCode).toBe(0);
    expectEachAnsweredOnce(results());
  });

  withRedis('waits until a worker allows commands', async (context) => {
    const { worker, run, results } = await cluster(context);
    const running = run('--command', 'echo none');
    worker();
    await running.said('only if started with --allow-commands');
    await running.said('Waiting for a worker');
    expect(results()).toEqual([]);
    worker(['--allow-commands']);
    expect((await running.ended).exitCode).toBe(0);
    expectEachAnsweredOnce(results());
  });

  withRedis("sends a worker's key to no server that it has not allowed", async (context) => {
    const { worker, run } = await cluster(context);
    const model = await heldModel(context);
    worker([], { env: { OPENAI_API_KEY: 'sk-made-up' } });
    const running = run(...model.flags);
    await running.said(`Start it with ${model.allow.join(' ')}`);
    expect((await running.kill('SIGINT')).exitCode).toBe(130);
    expect(model.requests).toEqual([]);
  });

  withRedis('refuses a worker of another version, and one of the same version with other code', async (context) => {
    const { worker, run, results } = await cluster(context);
    function alteredWorker(name, file, alter) {
      for (const part of ['bin', 'dist', 'catalogs', 'package.json'])
        cpSync(packagePath(part), at(name, part), { recursive: true });
      symlinkSync(packagePath('node_modules'), at(name, 'node_modules'), 'junction');
      writeFileSync(at(name, file), alter(readFileSync(at(name, file), 'utf8')));
      return worker([], { bin: at(name, 'bin', 'faultbed.js') });
    }
    const running = run('--agent', 'none');
    const older = alteredWorker('older', 'package.json', (text) =>
      text.replace(/"version": ".*"/, '"version": "0.0.1"'),
    );
    const patched = alteredWorker('patched', 'dist/simulator/draws.js', (text) => `${text};`);
    await Promise.all([older, patched].map(({ said }) => said('Install the same on both')));
    await running.said('it runs Faultbed 0.0.1');
    expect(results()).toEqual([]);
  });
});
