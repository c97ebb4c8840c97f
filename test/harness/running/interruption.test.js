import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { readRun } from '../../../contract/run.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { background, until } from '../../fixtures/redis-server.js';
import { scriptedModel } from '../../fixtures/scripted-model.js';
import { trialRuns } from '../../fixtures/trial-runs.js';
import { BIN, faultbed } from '../../fixtures/workspace.js';

const { testbed, newOut, write } = trialRuns();

test.for(['SIGINT', 'SIGKILL'])(
  'after %s the same command resumes, and no case is paid for twice',
  async (signal, context) => {
    const { baseUrl, requests } = await scriptedModel(context, (_, n) => (n === 5 ? 'hang' : { text: 'none' }));
    const out = newOut();
    const args = ['run', testbed, '--model', 'm', '--base-url', baseUrl, '--workers', '1', '--out', out];
    const first = background(context, process.execPath, [BIN, ...args]);
    await until(() => expect(requests).toHaveLength(6));

    const rival = await faultbed(args);
    expect(rival).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('is being written by') });
    expect((await first.kill(signal)).exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
    expect(readRun(out).results).toHaveLength(5);

    expect((await faultbed(args)).exitCode).toBe(0);
    expect(new Set(readRun(out).results.map(({ case_id }) => case_id)).size).toBe(12);
    expect(readRun(out).results).toHaveLength(12);
    expect((await faultbed(args)).stdout).toContain('nothing was executed');
    expect(requests).toHaveLength(13);
  },
);

for (const sandbox of ['none', 'bubblewrap']) {
  for (const signal of ['SIGINT', 'SIGKILL']) {
    testWith(sandbox === 'bubblewrap' && needs.bubblewrap())(
      `${signal} ends the agent's children (${sandbox})`,
      async (context) => {
        // A connection stays open for as long as the child that made it lives.
        const server = createServer().listen(0, '127.0.0.1');
        context.onTestFinished(() => server.close());
        await once(server, 'listening');
        const child = write('agent/child.js', `require('net').connect(${server.address().port}, '127.0.0.1')`);
        const args = ['run', testbed, '--command', `node ${child} & wait`, '--sandbox', sandbox, '--limit', '1'];
        const running = background(context, process.execPath, [BIN, ...args, '--out', newOut()]);
        const [socket] = await once(server, 'connection');
        const closed = once(socket.resume(), 'close');
        await running.kill(signal);
        expect(await closed).toEqual([false]);
      },
    );
  }
}
