import { once } from 'node:events';
import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { report } from '../../api/report.js';
import { view } from '../../api/view.js';
import { listFiles } from '../../contract/integrity.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

const path = workspace();
const labels = writeMadeUpTestbed(path('testbed'));
const runs = [writeMadeUpRun(path('run'), path('testbed'), () => 'none', { partition: 'all' })];
const viewer = await view({ testbed: path('testbed'), runs });
const { hostname, port, pathname } = new URL(viewer.url);
afterAll(viewer.close);

/** Unlike `fetch`, this sends the path, below the site's own, and the Host header as they are given. */
async function get(target, options = {}) {
  const within = pathname + target.slice(1);
  const [response] = await once(request({ hostname, port, path: within, ...options }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("it serves a report's files, on loopback, to its own pages only", async () => {
  await report({ runs, out: path('site') });
  const shared = listFiles(path('site')).filter((file) => !['faultbed-report.json', 'data/overview.js'].includes(file));
  for (const file of shared) expect((await get(`/${file}`)).body, file).toBe(readFileSync(path('site', file), 'utf8'));
  expect(hostname).toBe('127.0.0.1');
  expect((await get('/data/cases.js')).headers['cross-origin-resource-policy']).toBe('same-origin');
});

test('nothing is served without the secret in the address, which each server draws anew', async () => {
  const other = await view({ testbed: path('testbed') });
  await other.close();
  const roots = ['/', new URL(other.url).pathname, `${pathname.slice(0, -2)}/`];
  for (const guess of roots.flatMap((root) => [root, `${root}data/cases.js`])) {
    const { status, body } = await get('/', { path: guess });
    expect([status, body], guess).toEqual([403, 'Open the whole address that "faultbed view" printed.\n']);
  }
});

test('a foreign Host header is refused', async () => {
  const statusFor = async (host) => (await get('/', { headers: { host } })).status;
  for (const host of ['example.test', `localhost.example.test:${port}`, '127.0.0.1.example.test'])
    expect(await statusFor(host)).toBe(403);
  for (const host of [`localhost:${port}`, '127.0.0.1:8080']) expect(await statusFor(host)).toBe(200);
});

test('no path leads to a file of its own choosing, or to a test label', async () => {
  const { case_id } = labels.find(({ partition }) => partition === 'test');
  const targets = [
    '/hidden/labels.jsonl',
    '/../package.json',
    '/data/evidence/..%2f..%2fhidden.js',
    `/${path('run/run.json')}`,
    '/%',
  ];
  for (const target of [...targets, `/data/truth/${case_id}.js`, `/data/attempts/${case_id}.js`]) {
    expect((await get(target)).status, target).toBe(404);
  }
  expect((await get('/', { method: 'POST' })).status).toBe(405);
});

test('a link out of the testbed is not followed', async () => {
  const [{ case_id }] = labels;
  const logs = join(path('testbed/public/cases'), case_id, 'logs.jsonl.gz');
  writeFileSync(path('private.txt'), 'private');
  rmSync(logs);
  symlinkSync(path('private.txt'), logs);
  const { body } = await get(`/data/logs/${case_id}.js`);
  expect(body).toContain('links to a place outside');
  expect(body).not.toContain(btoa('private'));
});

test('a port that is in use is named', async () => {
  await expect(view({ testbed: path('testbed'), port: Number(port) })).rejects.toThrow(`port ${port}: it is in use`);
});

test('the command prints its address, and stops on Ctrl-C', async () => {
  const command = faultbed(['view', path('testbed'), '--json']);
  const [printed] = await once(command.stdout, 'data');
  const { status } = await fetch(JSON.parse(printed).url);
  command.kill('SIGINT');
  expect([status, (await command).exitCode]).toEqual([200, 130]);
});
