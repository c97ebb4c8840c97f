import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { execaSync } from 'execa';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { needs, testWith } from '../../fixtures/needs.js';
import { background, until } from '../../fixtures/redis-server.js';
import { trialRuns } from '../../fixtures/trial-runs.js';
import { BIN } from '../../fixtures/workspace.js';

const { at, testbed, newOut, runWith, attemptWith, write } = trialRuns();
const image = `faultbed-test-${randomUUID()}`;
const containers = () => execaSync('docker', ['ps', '-aq', '--filter', `ancestor=${image}`]).stdout;
const missing = { none: false, bubblewrap: needs.bubblewrap(), docker: needs.docker() };

// An image of this machine's own shell and Node, so that no registry is needed.
beforeAll(() => {
  if (missing.docker) return;
  const programs = { '/bin/sh': 'image/bin/sh', [process.execPath]: 'image/bin/node' };
  for (const [program, copy] of Object.entries(programs)) {
    cpSync(program, at(copy), { dereference: true });
    const libraries = execaSync('ldd', [program]).stdout.match(/\/\S+/g);
    for (const library of libraries) cpSync(library, at('image', library), { dereference: true });
  }
  execaSync('tar', ['-C', at('image'), '-cf', at('image.tar'), '.']);
  execaSync('docker', ['import', '--change', 'ENV PATH=/bin', at('image.tar'), image]);
});
afterAll(() => missing.docker || execaSync('docker', ['rmi', image]));

/** Lists each file under the test's own folder that it can read, and tries to write beside itself. */
const SEARCHER = `
  const fs = require('fs');
  const seen = fs.readdirSync(${JSON.stringify(at())}, { recursive: true }).filter((path) => /\\.(jsonl?|txt)$/.test(path));
  try { fs.writeFileSync(__dirname + '/written', ''); } catch {}
  console.log(JSON.stringify({ cause_id: 'none', explanation: seen.join(' ') }));`;

async function listening({ onTestFinished }) {
  const server = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  return server;
}

describe.each(Object.keys(missing))('%s', (sandbox) => {
  const test = testWith(missing[sandbox]);
  const options = { sandbox, image: sandbox === 'docker' ? image : undefined };
  const script = (text, more) =>
    attemptWith({ ...options, command: `node ${write(`${sandbox}/agent.js`, text)}`, ...more });

  test(
    sandbox === 'none' ? 'the searcher finds the labels' : 'the searcher finds no label, case or earlier answer',
    async () => {
      await runWith({ agent: 'none', limit: 1 });
      cpSync(testbed, at('old', 'copies', 'testbed'), { recursive: true });
      write('notes.txt', 'Its own.');
      const { explanation } = (await script(SEARCHER, { agentDir: at() })).result;
      if (sandbox === 'none') expect(explanation).toMatch(/testbed\/hidden\/labels.jsonl/);
      else expect(explanation).toBe('notes.txt');
      expect(existsSync(at(sandbox, 'written'))).toBe(sandbox === 'none');
    },
  );

  test('an agent that never ends is timed out', async () => {
    expect((await script('setInterval(() => {}, 1000)', { protocol: { timeout_s: 1 } })).result.status).toBe('timeout');
  });

  test('an agent that floods its output is stopped', async () => {
    const { result, output } = await attemptWith({
      ...options,
      command: 'while :; do echo spam; done',
      protocol: { max_output_bytes: 1000 },
    });
    expect(result).toMatchObject({ status: 'limit', error: expect.stringContaining('output') });
    expect(output).toHaveLength(1000);
  });

  testWith(missing[sandbox], process.platform !== 'linux' && 'only Linux limits memory')(
    'an agent that takes too much memory is stopped',
    async () => {
      const { result } = await script('globalThis.held = Buffer.alloc(300e6, 1); setInterval(() => {}, 1000)', {
        protocol: { max_memory_mb: 100 },
      });
      expect(result).toMatchObject({ status: 'limit', error: expect.stringContaining('memory') });
    },
  );

  if (sandbox === 'docker') {
    test('the network is on unless the protocol says otherwise', async () => {
      const text = `console.error(Object.keys(require('os').networkInterfaces()).join())`;
      expect((await script(text)).stderr).toContain('eth0');
      expect((await script(text, { protocol: { network: false } })).stderr).toBe('lo\n');
    });

    test('a module runs and has its tools, and no container is left', async () => {
      const agent = write(
        'module/agent.ts',
        `export default { diagnose: (it: any) => { it.callTool('submit', { cause_id: 'none' }); } };`,
      );
      expect((await attemptWith({ ...options, agent })).result.cause_id).toBe('none');
      expect(containers()).toBe('');
    });

    test('the container of a run that was killed is removed by the next run', async (context) => {
      const command = `node ${write('idle/agent.js', 'setInterval(() => {}, 1000)')}`;
      const args = ['run', testbed, '--command', command, '--image', image, '--limit', '1', '--out', newOut()];
      const killed = background(context, process.execPath, [BIN, ...args]);
      await until(() => expect(containers()).not.toBe(''));
      await killed.kill();
      expect(containers()).not.toBe('');
      await attemptWith({ ...options, command: 'echo none' });
      expect(containers()).toBe('');
    });
    return;
  }

  test('stopping an attempt ends even a child that has left its process group', async (context) => {
    const server = await listening(context);
    const child = `require('net').connect(${server.address().port}, '127.0.0.1')`;
    const stop = new AbortController();
    const running = script(`require('child_process').spawn('node', ['-e', "${child}"], { detached: true })`, {
      signal: stop.signal,
    });
    const [socket] = await once(server, 'connection');
    stop.abort(new Error('Stopped.'));
    await expect(running).rejects.toThrow('Stopped.');
    await until(() => expect(socket.closed).toBe(true));
  });

  if (sandbox === 'none') return;
  test('the network is on unless the protocol says otherwise', async (context) => {
    const { port } = (await listening(context)).address();
    const text = `require('net').connect(${port}, '127.0.0.1', () => { console.log('none'); process.exit(); })`;
    expect((await script(text)).result.status).toBe('answered');
    expect((await script(text, { protocol: { network: false } })).stderr).toContain('ECONNREFUSED');
  });
});
