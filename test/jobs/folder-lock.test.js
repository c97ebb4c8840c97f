import { once } from 'node:events';
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { lockFolder } from '../../jobs/folder-lock.js';
import { currentOwner, ownerState } from '../../jobs/owner.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();

test("a live process's lock is refused, and taken over at once when that process is killed", async () => {
  const module = new URL('../../dist/jobs/folder-lock.js', import.meta.url).href;
  const script = `import(process.argv[1]).then((m) => { m.lockFolder(process.argv[2]); console.log(); process.stdin.resume(); })`;
  const holder = execa(process.execPath, ['-e', script, module, at('bed')], { reject: false });
  await once(holder.stdout, 'data');
  expect(() => lockFolder(at('bed'))).toThrow(`is being written by process ${holder.pid}`);
  holder.kill('SIGKILL');
  await holder;
  lockFolder(at('bed'))();
  expect(readdirSync(at('bed'))).toEqual([]);
});

test('one process cannot lock a folder twice until it has released it', () => {
  const release = lockFolder(at('twice'));
  expect(() => lockFolder(at('twice'))).toThrow('this process');
  release();
  lockFolder(at('twice'))();
});

test("another machine's lock holds only while it is being touched", () => {
  const lock = at('mounted', '.lock-000000000000-7-0');
  mkdirSync(at('mounted'));
  writeFileSync(lock, '');
  expect(() => lockFolder(at('mounted'))).toThrow('another machine');
  utimesSync(lock, new Date(0), new Date(0));
  lockFolder(at('mounted'))();
  expect(readdirSync(at('mounted'))).toEqual([]);
});

test('on Linux, a process that reuses an id is not taken for the owner', () => {
  expect(ownerState(currentOwner())).toBe('alive');
  const earlierProcess = currentOwner().replace(/\w+$/, 'abcdef');
  expect(ownerState(earlierProcess)).toBe(process.platform === 'linux' ? 'dead' : 'alive');
});
