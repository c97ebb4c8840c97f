import { existsSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** Whether `path` is `dir` or lies under it. */
export function isWithin(path: string, dir: string): boolean {
  const way = relative(dir, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The path with its links followed, as far as it exists. */
export function realPath(path: string): string {
  const full = resolve(path);
  return existsSync(full) || dirname(full) === full
    ? realpathSync(full)
    : join(realPath(dirname(full)), basename(full));
}

/** The path, its folder, and so on up to the root. */
export function ancestry(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestry(dirname(path))];
}

/** The paths that lie under no other. */
export function outermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  return [...all].filter(
    (path) =>
      !ancestry(path)
        .slice(1)
        .some((above) => all.has(above)),
  );
}

/** A folder that holds much else besides one agent, and so is never shown unless the user asks. */
export function isShared(dir: string): boolean {
  const real = realPath(dir);
  const shared = [homedir(), tmpdir(), join(homedir(), '.local'), '/tmp', '/var/tmp', '/etc', '/usr', '/opt', '/proc'];
  return shared.some((other) => isWithin(realPath(other), real));
}
