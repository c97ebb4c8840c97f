import { mkdirSync, readdirSync } from 'node:fs';
import { execa } from 'execa';
import { afterEach, expect, test, vi } from 'vitest';
import { readRun } from '../../../contract/run.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { trialRuns } from '../../fixtures/trial-runs.js';
import { BIN, faultbed } from '../../fixtures/workspace.js';

const { at, testbed, newOut, runWith, attemptWith, write } = trialRuns();
const withOwnDisk = testWith(needs.bubblewrap());
const runOf = (command, out = newOut()) => ['run', testbed, '--command', command, '--limit', '4', '--out', out];
mkdirSync(at('disk'));
afterEach(() => void vi.unstubAllEnvs());

/** Runs Faultbed with a temporary disk of its own. */
function onDisk(mountOptions, args) {
  const script = `mount -t tmpfs -o ${mountOptions} tmpfs "$TMPDIR" && exec "$@"`;
  const unshare = ['--map-root-user', '--mount', 'sh', '-c', script, 'sh', process.execPath, BIN, ...args];
  return execa('unshare', unshare, { env: { TMPDIR: at('disk') }, reject: false });
}

for (const [what, disk, command] of [
  ['the evidence', 'size=8k', 'echo none'],
  ['a folder', 'nr_inodes=2', 'echo none'],
  ["the agent's files", 'size=1m', `sh ${write('large/agent.sh', `echo none #${'-'.repeat(2e6)}`)}`],
  ["the agent's work", 'size=4m', 'head -c 5M /dev/zero > work && echo none'],
  ['the work of an agent that says nothing of it', 'size=4m', 'head -c 5M /dev/zero > work 2>&- && echo none; true'],
]) {
  withOwnDisk(`a temporary disk with no room for ${what} stops the run, which then resumes`, async () => {
    const args = [...runOf(command), '--workers', '1'];
    const { exitCode, stderr } = await onDisk(disk, args);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining(`The disk of ${at('disk')} is full`)]);
    expect(JSON.parse((await faultbed([...args, '--json'])).stdout).statuses).toEqual({ answered: 4 });
  });
}

withOwnDisk('with --keep-going, an attempt that had no room is a gap', async () => {
  const out = newOut();
  await onDisk('size=4m', [...runOf('head -c 5M /dev/zero > work && echo none', out), '--keep-going']);
  expect(readRun(out).results.map(({ status }) => status)).toEqual(Array(4).fill('infrastructure'));
});

withOwnDisk('so is one that had no room to be set up, as when another has filled the disk', async () => {
  const out = newOut();
  await onDisk('size=8k', [...runOf('echo none', out), '--keep-going']);
  expect(readRun(out).results.map(({ status }) => status)).toEqual(Array(4).fill('infrastructure'));
});

withOwnDisk('an agent can be run where nothing on the temporary disk can', async () => {
  const agent = write('executable/agent.sh', '#!/bin/sh\necho none', 0o755);
  const { stdout } = await onDisk('noexec', [...runOf(agent), '--json']);
  expect(JSON.parse(stdout).statuses).toEqual({ answered: 4 });
});

test('an answer stands, though the agent complained of space', async () => {
  const { result } = await attemptWith({ command: 'echo cache: No space left on device >&2; echo none' });
  expect(result.status).toBe('answered');
});

test('an agent that says that it had no room is quoted, without its key', async () => {
  vi.stubEnv('MY_LOGIN', 'open-sesame-1');
  await expect(runWith({ command: 'echo ENOSPC: $MY_LOGIN >&2; exit 1', env: ['MY_LOGIN'] })).rejects.toThrow(
    'no room to write: ENOSPC: [MY_LOGIN]',
  );
});

test('a temporary folder that is missing is no crash of the agent', async () => {
  vi.stubEnv('TMPDIR', at('missing'));
  await expect(runWith({ command: 'echo none', sandbox: 'none' })).rejects.toThrow('Faultbed could not run the agent');
});

test('a run leaves nothing in the temporary folder, though its process goes on', async () => {
  mkdirSync(at('tidy'));
  vi.stubEnv('TMPDIR', at('tidy'));
  await runWith({ agent: write('module/agent.mjs', 'export default { diagnose: () => "none" }'), limit: 1 });
  expect(readdirSync(at('tidy')).filter((name) => name.startsWith('faultbed'))).toEqual([]);
});

test('a transcript of two million one-letter lines is cut, and the answer stands', async () => {
  const { result, transcript } = await attemptWith({
    command: 'yes a | head -c 4M > "$FAULTBED_TRANSCRIPT"; echo none',
  });
  expect([result.status, transcript.length]).toEqual(['answered', 100_001]);
  expect(transcript.at(-1).text).toBe('The lines after the first 100000 were left out.');
});
