import {
  accessSync,
  constants,
  copyFileSync,
  mkdirSync,
  readlinkSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { newScratch, removeScratch } from '../../jobs/scratch.js';
import type { OwnFile } from './own-files.js';

export type Mount = [path: string, source: string];

const copies = new Set<string>();
process.once('exit', () => copies.forEach(removeScratch));

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The agent's files as they are now. Nothing that is written beside them later can be seen through it. */
export class FixedCopy {
  /** Each comes after any that it lies in. */
  readonly mounts: Mount[] = [];
  /** What must be covered, since it lies in a folder that is not copied. */
  readonly withheld: string[] = [];
  private readonly dir = newScratch('faultbed-view');

  constructor(roots: readonly OwnFile[]) {
    copies.add(this.dir);
    try {
      for (const [i, root] of roots.entries()) {
        const copy = join(this.dir, `${i}`);
        if (root.shown === 'copied') this.mounts.push([root.path, copy]);
        this.add(root, copy);
      }
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  remove(): void {
    copies.delete(this.dir);
    removeScratch(this.dir);
  }

  private add({ path, stats, shown, children, withheld }: OwnFile, copy: string): void {
    if (stats.isDirectory()) mkdirSync(copy);
    for (const child of children) this.add(child, join(copy, basename(child.path)));
    if (shown === 'mounted') {
      if (!stats.isDirectory()) writeFileSync(copy, '');
      this.mounts.push([path, path]);
      this.withheld.push(...withheld);
      return;
    }
    try {
      if (stats.isSymbolicLink()) symlinkSync(readlinkSync(path), copy);
      if (!stats.isFile()) return;
      // Without EXCL the copy is first truncated, so ext4 writes it to the disk at once, and is slow to remove it.
      copyFileSync(path, copy, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
      // Python and build tools trust their caches by these times.
      utimesSync(copy, stats.atime, stats.mtime);
      // Some machines let nothing in the temporary folder be run.
      if (stats.mode & 0o100 && !canRun(copy)) this.mounts.push([path, path]);
    } catch (error) {
      if (!['ENOENT', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
}
