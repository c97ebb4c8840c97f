import { cpSync, symlinkSync } from 'node:fs';
import { delimiter } from 'node:path';
import { execaSync } from 'execa';
import { beforeAll, expect } from 'vitest';
import { readRun } from '../../../contract/run.js';
import { needs, PYTHON, testWith } from '../../fixtures/needs.js';
import { trialRuns } from '../../fixtures/trial-runs.js';
import { faultbed } from '../../fixtures/workspace.js';

const { at, testbed, runWith, attemptWith, write } = trialRuns();
const missing = needs.bubblewrap() || needs.python('venv');
const test = testWith(missing);
const activated = { PATH: `${at('envs/agent/bin')}${delimiter}${process.env.PATH}` };

// A project as users have one: a virtualenv with a library, a module beside the script, and the testbed inside.
beforeAll(() => {
  if (missing) return;
  execaSync(PYTHON, ['-m', 'venv', '--without-pip', at('envs/agent')]);
  const site = execaSync(at('envs/agent/bin/python'), ['-c', 'import site; print(site.getsitepackages()[0])']).stdout;
  cpSync(write('library.py', 'START = "no"'), `${site}/library.py`);
  write('my project/rules.py', 'END = "ne"');
  write('my project/agent.py', 'import library, rules\nprint(library.START + rules.END)');
  cpSync(testbed, at('my project/testbed'), { recursive: true });
  symlinkSync(at('envs/agent'), at('my project/.venv'));
});

for (const [i, [command, env]] of [
  ['python agent.py', activated],
  ['python -m agent', activated],
  ['.venv/bin/python agent.py', {}],
].entries()) {
  test(`"${command}" works from the user's project, in the sandbox`, async () => {
    const args = ['run', 'testbed', '--command', command, '--limit', '1', '--out', `runs/${i}`];
    await faultbed(args, { cwd: at('my project'), env });
    expect(readRun(at(`my project/runs/${i}`))).toMatchObject({
      record: { isolation: 'bubblewrap' },
      results: [{ cause_id: 'none' }],
    });
  });
}

test('a file that the sandbox does not show is named with the flag that shows it', async () => {
  const data = write('elsewhere/answer.txt', 'none');
  const command = `sh ${write('reader/agent.sh', `cat ${data}`)}`;
  await expect(runWith({ command })).rejects.toThrow(`Add: --mount ${data}`);
  expect((await attemptWith({ command, mounts: [data] })).result.cause_id).toBe('none');
});

test('a variable that was not passed is named with the flag that passes it', async () => {
  write('my project/keyed.py', 'import os\nos.environ["MY_MODEL_KEY"]');
  const args = ['run', 'testbed', '--command', 'python keyed.py', '--out', 'runs/keyed'];
  const ended = await faultbed(args, { cwd: at('my project'), env: { ...activated, MY_MODEL_KEY: 'made-up' } });
  expect(ended).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Add: --env MY_MODEL_KEY') });
});

test('the labels are not shown for being named, mounted or linked to', async () => {
  const labels = at('testbed/hidden/labels.jsonl');
  expect((await attemptWith({ command: `cat ${labels}` })).output).toBe('');
  symlinkSync(labels, at('my project/link.jsonl'));
  expect(
    (await attemptWith({ command: `cat "${at('my project/link.jsonl')}"`, agentDir: at('my project') })).output,
  ).toBe('');
  await expect(runWith({ command: 'true', mounts: [labels] })).rejects.toThrow('no agent may see');
  expect((await attemptWith({ command: `cat ${labels}`, mounts: [testbed] })).output).toBe('');
});

test('an agent has no capability with which to lift a cover', async () => {
  expect((await attemptWith({ command: 'grep CapEff /proc/self/status' })).output).toMatch(/^CapEff:\s+0+$/m);
});
