import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../contract/errors.js';
import { ancestry } from './paths.js';

/** Files that together mark a folder of labels, cases or answers. */
const MARKS = [
  ['labels.jsonl', 'rejected.jsonl'],
  ['benchmark.json', 'index.jsonl'],
  ['run.json', 'results.jsonl'],
  ['faultbed-report.json'],
  ['.faultbed-export'],
  // A case of RCAEval, and one of PetShop.
  ['inject_time.txt'],
  ['target.json', 'metrics.csv'],
];

/** A half of any testbed, finished or not; any run, report or export; or a Git history, which may hold them. */
export function isPrivate(dir: string, has = (name: string) => existsSync(join(dir, name))): boolean {
  const hasSibling = (name: string) => existsSync(join(dirname(dir), name));
  if (basename(dir) === '.git') return true;
  if (basename(dir) === 'hidden' && hasSibling(join('public', 'cases'))) return true;
  if (basename(dir) === 'public' && has('cases') && hasSibling('hidden')) return true;
  return MARKS.some((names) => names.every(has));
}

export function liesInPrivate(path: string): boolean {
  return ancestry(path).some((dir) => isPrivate(dir));
}

export const LIBRARY_FOLDERS = new Set(['node_modules', 'site-packages', '__pycache__']);
const MOST_FOLDERS = 50_000;

export const isVirtualenv = (dir: string) => existsSync(join(dir, 'pyvenv.cfg')) || existsSync(join(dir, 'conda-meta'));

export function refuseTooMany(root: string, folders: number): void {
  if (folders <= MOST_FOLDERS) return;
  throw new InputError(
    `${root} has over ${MOST_FOLDERS} folders, too many to search for testbeds. Give a smaller --agent-dir or --mount.`,
  );
}

export function entriesOf(dir: string): Dirent[] {
  try {
    return readdirSync(dir, { withFileTypes: true });
  } catch {
    // A file, or a folder that the agent could not read either.
    return [];
  }
}

/** The private folders under `root`. One that holds only such folders is private too, since more may join them. */
export function findPrivate(root: string, maxDepth: number): string[] {
  let visited = 0;
  function search(dir: string, depth: number): string[] {
    refuseTooMany(root, ++visited);
    const entries = entriesOf(dir);
    if (isPrivate(dir, (name) => entries.some((entry) => entry.name === name))) return [dir];
    if (depth >= maxDepth) return [];
    const found = entries
      .filter((entry) => entry.isDirectory() && !LIBRARY_FOLDERS.has(entry.name))
      .flatMap(({ name }) => search(join(dir, name), depth + 1));
    return entries.length > 0 && entries.every(({ name }) => found.includes(join(dir, name))) ? [dir] : found;
  }
  return search(root, 0);
}
