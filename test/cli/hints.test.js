import { delimiter } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { testWith } from '../fixtures/needs.js';
import { trialRuns } from '../fixtures/trial-runs.js';
import { faultbed } from '../fixtures/workspace.js';

const { at, testbed, write } = trialRuns();
const test = testWith(process.platform === 'win32' && 'needs a POSIX shell');
const AWKWARD = "Ann's $HOME (1) & co";
write('bin/faultbed', '#!/bin/sh\nprintf "%s\\n" "$@"', 0o755);

/** The arguments that a shell gives Faultbed when each hint of a command is pasted into it. */
async function pasted(args) {
  const { stdout } = await faultbed(args, { cwd: at() });
  const env = { PATH: `${at('bin')}${delimiter}${process.env.PATH}` };
  const hints = stdout.match(/faultbed [a-z]+ .*/g);
  return Promise.all(hints.map(async (hint) => (await execa('sh', ['-c', hint], { env })).stdout.split('\n')));
}

test("a run's hint can be pasted, whatever its folder is called", async () => {
  const out = `${AWKWARD} run`;
  expect(await pasted(['run', testbed, '--agent', 'none', '--out', out])).toEqual([['score', out]]);
});

test('so can the hints of a new catalog and a new fault', async () => {
  const hints = [...(await pasted(['init', AWKWARD])), ...(await pasted(['faults', 'new', 'a', '--catalog', AWKWARD]))];
  expect(hints.map((words) => words[words.indexOf('--catalog') + 1])).toEqual(Array(5).fill(AWKWARD));
});
