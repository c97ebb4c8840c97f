import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { packagePath } from '../../contract/package.js';
import { isWithin, outermost, realPath } from './paths.js';
import { findPrivate, liesInPrivate } from './private-folders.js';

/** What a sandboxed agent sees of this machine's files. */
export interface View {
  /** Real paths, shown read-only where they are. */
  shown: string[];
  /** Paths that lead to those through a link, and where each leads. */
  links: [path: string, target: string][];
  /** Folders within what is shown, which are covered by empty ones. */
  covered: string[];
}

export interface Wishes {
  /** The agent's own files and folders. They are searched throughout for testbeds and runs. */
  own: string[];
  /** Programs and libraries. They are large, so only their top is searched. */
  installed: string[];
  hidden: string[];
}

const INSTALLED_DEPTH = 2;

export function viewOf({ own, installed, hidden }: Wishes): View {
  const known = hidden.map(realPath);
  const mayShow = (path: string) =>
    existsSync(path) && !liesInPrivate(realPath(path)) && !known.some((dir) => isWithin(realPath(path), dir));
  const wanted = [...own, ...installed].filter(mayShow);
  const shown = outermost(wanted.map(realPath));
  const isShown = (path: string) => shown.some((dir) => isWithin(path, dir));
  const indirect = outermost(wanted.filter((path) => path !== realPath(path) && !isShown(path)));
  // Testbeds and runs are kept near each other, even where that is deep in a system folder.
  const neighbourhoods = known.map((dir) => dirname(dirname(dir))).filter(isShown);
  const found = [
    ...own.filter(mayShow).flatMap((path) => findPrivate(realPath(path))),
    ...[...shown, ...neighbourhoods].flatMap((path) => findPrivate(path, INSTALLED_DEPTH)),
  ];
  const catalogs = realPath(packagePath('catalogs'));
  return {
    shown,
    links: indirect.map((path) => [path, realPath(path)]),
    covered: outermost([...known, ...found, catalogs].filter((dir) => isShown(dir) && existsSync(dir))),
  };
}
