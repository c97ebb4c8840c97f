import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { packagePath } from '../../contract/package.js';
import { FixedCopy, type Mount } from './fixed-copy.js';
import { INSTALLED_DEPTH, surveyOwn } from './own-files.js';
import { isShared, isWithin, outermost, realPath } from './paths.js';
import { findPrivate, liesInPrivate } from './private-folders.js';

/** What a sandboxed agent sees of this machine's files. */
export interface View {
  /** Real paths, and what is shown at each, read-only. Each comes after any that it lies in. */
  mounts: Mount[];
  /** Paths that lead to those through a link, and where each leads. */
  links: [path: string, target: string][];
  /** Folders and files within what is shown in place, which are covered by empty ones. */
  covered: string[];
  /** What is kept from the agent among its own files. */
  withheld: string[];
  /** Removes the copy of the agent's files. */
  close(): void;
}

export interface Wishes {
  /** The agent's own files and folders. It sees a copy of them, without whatever holds labels. */
  own: string[];
  /** Programs and libraries. They are large, so they are shown in place, and only their top is searched. */
  installed: string[];
  hidden: string[];
  caseIds: string[];
}

export function viewOf({ own, installed, hidden, caseIds }: Wishes): View {
  const known = hidden.map(realPath);
  const folders = new Set([...known, realPath(packagePath('catalogs'))]);
  const mayShow = (path: string) =>
    existsSync(path) && !liesInPrivate(realPath(path)) && !known.some((dir) => isWithin(realPath(path), dir));
  const real = (paths: string[]) => paths.filter(mayShow).map(realPath);
  const isUnder = (roots: string[]) => (path: string) => roots.some((dir) => isWithin(path, dir));
  // A folder that the user works in is no installation, even if a program was found in it.
  const isWorkedIn = (dir: string) => !isShared(dir) && known.some((path) => isWithin(path, dir));
  const roots = outermost([...real(own), ...real(installed).filter(isWorkedIn)]);
  const inPlace = outermost(real(installed)).filter((path) => !isUnder(roots)(path));
  const secrets = { folders, caseIds: new Set(caseIds) };
  const surveyed = roots.flatMap((root) => surveyOwn(root, secrets) ?? []);
  // Testbeds and runs are kept near each other, even where that is deep in a system folder.
  const neighbourhoods = known.map((dir) => dirname(dirname(dir))).filter(isUnder(inPlace));
  const found = [...inPlace, ...neighbourhoods].flatMap((path) => findPrivate(path, INSTALLED_DEPTH));

  const copy = new FixedCopy(surveyed);
  const mounts = [...inPlace.map((path): Mount => [path, path]), ...copy.mounts];
  const isShownInPlace = (path: string) => {
    const mount = mounts.findLast(([dir]) => isWithin(path, dir));
    return mount !== undefined && mount[0] === mount[1] && existsSync(path);
  };
  const isShown = isUnder([...roots, ...inPlace]);
  const indirect = [...own, ...installed].filter((path) => mayShow(path) && path !== realPath(path) && !isShown(path));
  return {
    mounts,
    links: outermost(indirect).map((path) => [path, realPath(path)]),
    covered: outermost([...folders, ...found, ...copy.withheld].filter(isShownInPlace)),
    withheld: surveyed.flatMap(({ withheld }) => withheld),
    close: () => copy.remove(),
  };
}
