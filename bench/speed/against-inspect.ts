import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { exportCases } from '../../api/export.js';
import { IncompleteError } from '../../contract/errors.js';
import { packagePath } from '../../contract/package.js';
import { readRun } from '../../contract/run.js';
import { type Row, sideBySide, times } from './row.js';
import { BIN, secondsOf } from './timed.js';

const PYTHON = process.env.FAULTBED_PYTHON ?? 'python3';
const REPLY = JSON.stringify({
  choices: [{ index: 0, message: { role: 'assistant', content: 'none' }, finish_reason: 'stop' }],
  usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
});

/** Both models answer at once. Ours is reached over HTTP on loopback, where Inspect's is a function call. */
export const againstInspect: Row = async (testbeds) => {
  if ((await execa(PYTHON, ['-c', 'import inspect_ai'], { reject: false })).failed) {
    throw new IncompleteError('Set FAULTBED_PYTHON to a Python with inspect-ai.');
  }
  const { publicDir, index } = await testbeds.standardToRead();
  const taskDir = join(testbeds.scratchDir, 'inspect');
  await exportCases({ testbed: join(publicDir, '..'), format: 'inspect', testLabels: true, out: taskDir });
  const inspect = () =>
    secondsOf(PYTHON, [packagePath('bench', 'speed', 'inspect-mock.py'), `${index.length}`], { cwd: taskDir });

  const server = createServer((request, response) => {
    request.resume().on('end', () => response.setHeader('content-type', 'application/json').end(REPLY));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const model = ['--model', 'instant', '--base-url', `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`];
  let runs = 0;
  async function ours(): Promise<number> {
    const out = join(testbeds.scratchDir, `instant-${runs++}`);
    const seconds = await secondsOf(process.execPath, [
      BIN,
      'run',
      publicDir,
      ...model,
      '--partition',
      'all',
      '--out',
      out,
    ]);
    const answered = readRun(out).results.filter(({ status }) => status === 'answered').length;
    if (answered !== index.length) throw new Error(`only ${answered} of ${index.length} cases were answered`);
    return seconds;
  }

  const [oursS, inspectS] = await sideBySide(testbeds.sizes.rounds, ours, inspect).finally(() => server.close());
  return [
    {
      work: 'run with an instant model, against Inspect AI',
      measured: times(inspectS / oursS),
      target: '3× or more',
      met: inspectS / oursS >= 3,
      basis: `${oursS.toFixed(1)} s and ${inspectS.toFixed(1)} s for ${index.length} standard cases`,
    },
  ];
};
