import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../contract/errors.js';
import type { PublicTestbed } from '../contract/testbed.js';
import { newScratch } from '../jobs/scratch.js';

/** Anything written into a half of a testbed would spoil it. */
export function refuseInside(out: string, { publicDir }: PublicTestbed): void {
  for (const half of [publicDir, join(publicDir, '..', 'hidden')]) {
    const path = relative(half, resolve(out));
    if (path.split(sep)[0] !== '..' && !isAbsolute(path))
      throw new InputError(`${out} is inside ${half}. Choose an --out elsewhere.`);
  }
}

export function refuseOccupied(out: string): void {
  const found = statSync(out, { throwIfNoEntry: false });
  if (found && !(found.isDirectory() && readdirSync(out).length === 0)) {
    throw new InputError(`${out} already exists, and is never replaced. Choose a new --out.`);
  }
}

/** Lends a folder beside `out`, on the same disk so that its content can be renamed into place. */
export async function withStaging<T>(out: string, use: (dir: string) => T | Promise<T>): Promise<T> {
  const target = resolve(out);
  mkdirSync(dirname(target), { recursive: true });
  const dir = newScratch(`.${basename(target)}.unfinished`, dirname(target));
  try {
    return await use(dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

/** Makes `out` appear whole or not at all. */
export function intoNewFolder<T>(out: string, write: (dir: string) => T | Promise<T>): Promise<T> {
  refuseOccupied(out);
  return withStaging(out, async (staging) => {
    const dir = join(staging, 'new');
    mkdirSync(dir);
    const result = await write(dir);
    refuseOccupied(out);
    if (statSync(out, { throwIfNoEntry: false })) rmdirSync(out);
    renameSync(dir, out);
    return result;
  });
}
