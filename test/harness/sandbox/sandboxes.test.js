import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { execaSync } from 'execa';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { readAttempt } from '../../../contract/attempt.js';
import { deadOwner } from '../../fixtures/dead-owner.js';
import { importImage } from '../../fixtures/host-image.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { background, until } from '../../fixtures/redis-server.js';
import { trialRuns } from '../../fixtures/trial-runs.js';
import { BIN } from '../../fixtures/workspace.js';

const { at, testbed, newOut, runWith, attemptWith, write } = trialRuns();
/** Files that the searcher is not to meet. */
const apart = trialRuns();
const image = `faultbed-test-${randomUUID()}`;
const containers = (...more) => execaSync('docker', ['ps', '-aq', '--filter', `ancestor=${image}`, ...more]).stdout;
const missing = { none: false, bubblewrap: needs.bubblewrap(), docker: needs.docker() };

beforeAll(() => missing.docker || importImage(image, at('image'), { sh: '/bin/sh', node: process.execPath }));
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

  if (sandbox !== 'none') {
    test('a testbed, a run or an edit that comes after the start is not seen', async () => {
      const text = `console.error(require('fs').readdirSync(__dirname, { recursive: true }).sort().join()); console.log('none')`;
      const agent = apart.write(`late-${sandbox}/agent.js`, text);
      apart.write(`late-${sandbox}/data/notes.txt`, 'Its own.');
      const onProgress = () => {
        cpSync(testbed, apart.at(`late-${sandbox}/data/testbed`), { recursive: true });
        apart.write(`late-${sandbox}/runs/other/results.jsonl`, '');
        apart.write(`late-${sandbox}/agent.js`, 'throw 1');
      };
      const { dir, results } = await runWith({
        ...options,
        command: `node ${agent}`,
        limit: 2,
        workers: 1,
        onProgress,
      });
      expect(existsSync(apart.at(`late-${sandbox}/data/testbed/hidden/labels.jsonl`))).toBe(true);
      expect(results.map(({ case_id }) => readAttempt(dir, case_id, 0).stderr)).toEqual(
        Array(2).fill('agent.js,data,data/notes.txt\n'),
      );
    });

    test('libraries, large files and linked folders are shown, and labels among them are not', async () => {
      const own = (name, text) => apart.write(`bulky-${sandbox}/${name}`, text);
      const files = [
        own('node_modules/library/index.js', 'a'),
        own('weights.bin', Buffer.alloc(5e6)),
        own('.venv/pyvenv.cfg', 'abc'),
        apart.at(`link-${sandbox}/notes.txt`),
      ];
      apart.write(`linked-${sandbox}/notes.txt`, 'abcd');
      symlinkSync(apart.at(`linked-${sandbox}`), apart.at(`link-${sandbox}`));
      for (const dir of [`bulky-${sandbox}/.venv`, `linked-${sandbox}`]) {
        cpSync(testbed, apart.at(dir, 'testbed'), { recursive: true });
        files.push(apart.at(dir.replace('linked', 'link'), 'testbed/hidden/labels.jsonl'));
      }
      const sizeOf = `(path) => require('fs').statSync(path, { throwIfNoEntry: false })?.size ?? 'no'`;
      const command = `node ${own('agent.js', `console.log(${JSON.stringify(files)}.map(${sizeOf}).join())`)}`;
      const { output } = await attemptWith({ ...options, command, mounts: [apart.at(`link-${sandbox}`)] });
      expect(output).toBe('1,5000000,3,4,no,no\n');
    });
  }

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
    'an agent that takes too much memory is stopped, unless the run warns that its engine cannot do that',
    async () => {
      if (sandbox === 'docker' && execaSync('docker', ['info', '--format', '{{.MemoryLimit}}']).stdout === 'false') {
        const notices = [];
        await script('', { onNotice: (text) => notices.push(text) });
        return expect(notices).toContainEqual(expect.stringContaining('--max-memory is not held'));
      }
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

    test("an agent reads this user's private files, and what it writes is this user's", async () => {
      const secret = apart.write('private/answer.txt', 'none\n', 0o600);
      const command = `read -r answer < ${secret}; : > made; echo $answer`;
      const { result, kept_folder } = await attemptWith({ ...options, command, mounts: [secret], keep: true });
      const { uid } = statSync(`${kept_folder}/case/made`);
      rmSync(kept_folder, { recursive: true });
      expect([result.cause_id, uid]).toEqual(['none', process.getuid()]);
    });

    test('a module runs and has its tools, and no container is left', async () => {
      const agent = write(
        'module/agent.ts',
        `export default { diagnose: (it: any) => { it.callTool('submit', { cause_id: 'none' }); } };`,
      );
      expect((await attemptWith({ ...options, agent })).result.cause_id).toBe('none');
      expect(containers()).toBe('');
    });

    test('the container of a run that was killed ends with it', async (context) => {
      const command = `node ${write('idle/agent.js', 'setInterval(() => {}, 1000)')}`;
      const args = ['run', testbed, '--command', command, '--image', image, '--limit', '1', '--out', newOut()];
      const killed = background(context, process.execPath, [BIN, ...args]);
      await until(() => expect(containers('--filter', 'status=running')).not.toBe(''));
      await killed.kill();
      await until(() => expect(containers()).toBe(''));
    });

    test('a container that a killed run made and never started is removed by the next run', async () => {
      const label = `faultbed.agent-owner=${deadOwner()}`;
      execaSync('docker', ['create', '--label', label, image, 'sh']);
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
