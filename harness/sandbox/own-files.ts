import { lstatSync, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { isScratch } from '../../jobs/scratch.js';
import { isAnswerTable, isLabelSource } from './label-files.js';
import { entriesOf, findPrivate, isPrivate, isVirtualenv, refuseTooMany } from './private-folders.js';

/** One of the agent's files or folders, as it was when the run began. */
export interface OwnFile {
  path: string;
  stats: Stats;
  /** `mounted` is shown from where it lies, being a library or too large to copy. */
  shown: 'copied' | 'mounted';
  children: OwnFile[];
  /** What is kept from the agent, at any depth below. */
  withheld: string[];
  /** Its share of what one copy may take. */
  cost: number;
  hasCode: boolean;
}

export interface Secrets {
  folders: ReadonlySet<string>;
  caseIds: ReadonlySet<string>;
}

export const INSTALLED_DEPTH = 2;
const LARGEST_COPIED_BYTES = 4 * 1024 * 1024;
const MOST_COPIED = { files: 20_000, bytes: 256 * 1024 * 1024 };
/** Each mount slows the start of every attempt. */
const MOUNT_COST = 1 / 200;
const CODE = /\.(py|[cm]?[jt]sx?|sh|rb|go|rs|java|jar|j2|jinja)$|prompt/i;

/** Decides how each thing under `root` is shown, and what is not. */
export function surveyOwn(root: string, { folders, caseIds }: Secrets): OwnFile | undefined {
  let visited = 0;

  function survey(path: string, stats: Stats): OwnFile | 'secret' | 'source' {
    const cost = 1 / MOST_COPIED.files + (stats.isFile() ? stats.size / MOST_COPIED.bytes : 0);
    const hasCode = CODE.test(basename(path));
    const copied: OwnFile = { path, stats, shown: 'copied', children: [], withheld: [], cost, hasCode };
    if (stats.isSymbolicLink()) return copied;
    if (!stats.isDirectory()) {
      if (stats.isFile() && isLabelSource(path)) return 'source';
      if (stats.isFile() && path !== root && isAnswerTable(path, caseIds)) return 'secret';
      return stats.isFile() && stats.size <= LARGEST_COPIED_BYTES ? copied : mounted(copied);
    }
    refuseTooMany(root, ++visited);
    const names = new Set(entriesOf(path).map(({ name }) => name));
    if (path !== root && isScratch(basename(path))) return 'secret';
    if (folders.has(path) || isPrivate(path, (name) => names.has(name))) return 'secret';
    if (['node_modules', 'site-packages'].includes(basename(path))) return mounted(copied);
    if (path !== root && isVirtualenv(path))
      return mounted({ ...copied, withheld: findPrivate(path, INSTALLED_DEPTH) });

    let hasSource = false;
    for (const inner of [...names].map((name) => join(path, name))) {
      const found = statsOf(inner);
      if (!found) continue;
      const child = survey(inner, found);
      hasSource ||= child === 'source';
      if (typeof child === 'string') copied.withheld.push(inner);
      else copied.children.push(child);
    }
    copied.hasCode = copied.children.some((child) => child.hasCode);
    // The name of a folder often tells the cause, and the telemetry in it tells which case that is.
    const tellsCause = hasSource ? !copied.hasCode : names.size > 0 && copied.children.length === 0;
    if (tellsCause && path !== root) return 'secret';
    return withinBudget({ ...copied, withheld: [copied, ...copied.children].flatMap(({ withheld }) => withheld) });
  }

  const stats = statsOf(root);
  const found = stats && survey(root, stats);
  return typeof found === 'string' ? undefined : found;
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    // It has gone, or the agent could not reach it either.
    return undefined;
  }
}

const mounted = (file: OwnFile): OwnFile => ({ ...file, shown: 'mounted', children: [], cost: MOUNT_COST });

/** The bulkiest folders give way first, so that the folder around them stays fixed. */
function withinBudget(folder: OwnFile): OwnFile {
  let cost = folder.children.reduce((sum, child) => sum + child.cost, folder.cost);
  const children = folder.children
    .toSorted((a, b) => b.cost - a.cost)
    .map((child) => {
      if (cost <= 1 || child.cost <= MOUNT_COST) return child;
      cost += MOUNT_COST - child.cost;
      return mounted(child);
    });
  return cost <= 1 ? { ...folder, children, cost } : mounted(folder);
}
