import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../contract/errors.js';
import { currentOwner, ownerPid, ownerState } from './owner.js';

const PREFIX = '.lock-';
const TOUCH_EVERY_MS = 10_000;
/** A process on another machine cannot be asked, so its lock holds for this long after it was last touched. */
const UNTOUCHED_LIMIT_MS = 120_000;

/** For callers that ask whether a folder is empty. */
export function isLockFile(name: string): boolean {
  return name.startsWith(PREFIX);
}

/**
 * Makes the folder if need be, keeps other writers out of it, and returns the release.
 * Each contender adds a file of its own and then looks for others, so two can never both win.
 */
export function lockFolder(dir: string): () => void {
  mkdirSync(dir, { recursive: true });
  const ownName = PREFIX + currentOwner();
  const ownPath = join(dir, ownName);
  if (readdirSync(dir).includes(ownName)) throw inUse(dir, 'this process');
  writeFileSync(ownPath, '');
  for (const name of readdirSync(dir).filter((name) => isLockFile(name) && name !== ownName)) {
    const holder = holderOf(dir, name);
    rmSync(holder ? ownPath : join(dir, name), { force: true });
    if (holder) throw inUse(dir, holder);
  }
  const touching = setInterval(() => utimes(ownPath, new Date(), new Date(), () => {}), TOUCH_EVERY_MS).unref();
  return () => {
    clearInterval(touching);
    rmSync(ownPath, { force: true });
  };
}

/** Whether some process is writing the folder now. */
export function isLocked(dir: string): boolean {
  return existsSync(dir) && readdirSync(dir).some((name) => isLockFile(name) && holderOf(dir, name) !== undefined);
}

function holderOf(dir: string, name: string): string | undefined {
  const owner = name.slice(PREFIX.length);
  const state = ownerState(owner);
  if (state !== 'elsewhere') return state === 'alive' ? `process ${ownerPid(owner)}` : undefined;
  const touchedAtMs = statSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - touchedAtMs > UNTOUCHED_LIMIT_MS) return undefined;
  return `a process on another machine or in a container (if that has ended, delete ${join(dir, name)})`;
}

function inUse(dir: string, holder: string): InputError {
  return new InputError(`${dir} is being written by ${holder}. Wait for it to end, stop it, or choose another --out.`);
}
