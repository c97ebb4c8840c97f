import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** Where Faultbed keeps what it can work out again. */
export const cacheDir = (name: string) =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'faultbed', name);
