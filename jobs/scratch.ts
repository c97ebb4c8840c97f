import { chmodSync, lstatSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { currentOwner, ownerState } from './owner.js';

const SCRATCH_NAME = /^(?:faultbed-[a-z]+|\..*\.unfinished)-([\da-f]{12}-\d+-[\da-f]+)-\w{6}$/;

export function isScratch(name: string): boolean {
  return SCRATCH_NAME.test(name);
}

/** A folder that only this user can read. Its name says whose it is, so that it can be swept after a `kill -9`. */
export function newScratch(name: `faultbed-${string}` | `.${string}.unfinished`, parent = tmpdir()): string {
  sweep(parent);
  return realpathSync(mkdtempSync(join(parent, `${name}-${currentOwner()}-`)));
}

export function removeScratch(dir: string): void {
  const remove = () => rmSync(dir, { recursive: true, force: true });
  try {
    remove();
  } catch {
    try {
      makeWritable(dir);
      remove();
    } catch {
      // Some litter is better than losing the work.
    }
  }
}

/** An agent can leave read-only folders, as Go's cache of modules is. Links are not followed. */
function makeWritable(dir: string): void {
  chmodSync(dir, 0o700);
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    if (entry.isDirectory()) makeWritable(join(dir, entry.name));
  }
}

function sweep(parent: string): void {
  for (const name of namesIn(parent)) {
    const owner = SCRATCH_NAME.exec(name)?.[1];
    if (!owner || ownerState(owner) !== 'dead') continue;
    const found = lstatSync(join(parent, name), { throwIfNoEntry: false });
    if (found?.isDirectory() && found.uid === (process.getuid?.() ?? found.uid)) removeScratch(join(parent, name));
  }
}

function namesIn(parent: string): string[] {
  try {
    return readdirSync(parent);
  } catch {
    // A shared temporary folder may take new entries, yet list none.
    return [];
  }
}
