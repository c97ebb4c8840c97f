import { existsSync, lstatSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { packagePath } from '../../contract/package.js';
import { ancestry, isShared } from './paths.js';
import { entriesOf } from './private-folders.js';

export const PROGRAM_FOLDERS = new Set(['bin', 'shims', 'Scripts']);
const MOST_HOPS = 10;
const LARGEST_SCRIPT_BYTES = 1024 * 1024;

export function searchPath(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter((dir) => isAbsolute(dir));
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function onPath(name: string): string | undefined {
  return (isAbsolute(name) ? [name] : searchPath().map((dir) => join(dir, name))).find(isFile);
}

/** The program that a link points to, or that a script names on its first line. */
function nextProgram(file: string): string | undefined {
  const found = lstatSync(file);
  if (found.isSymbolicLink()) return resolve(dirname(file), readlinkSync(file));
  if (found.size > LARGEST_SCRIPT_BYTES) return undefined;
  return /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?(\S+)/.exec(readFileSync(file, 'latin1'))?.[1];
}

/** The Python that a virtualenv was made from. */
function basePython(prefix: string): string[] {
  if (!existsSync(join(prefix, 'pyvenv.cfg'))) return [];
  const home = /^home\s*=\s*(.+)$/m.exec(readFileSync(join(prefix, 'pyvenv.cfg'), 'utf8'))?.[1]?.trim();
  return home ? [dirname(home)] : [];
}

/** The projects that were installed as editable, if this is a virtualenv. They are the user's own, and change. */
export function editableProjects(prefix: string): string[] {
  if (!existsSync(join(prefix, 'pyvenv.cfg'))) return [];
  const sites = entriesOf(join(prefix, 'lib')).map(({ name }) => join(prefix, 'lib', name, 'site-packages'));
  return sites.flatMap((site) =>
    entriesOf(site)
      .filter(({ name }) => name.endsWith('.pth'))
      .flatMap(({ name }) => readFileSync(join(site, name), 'utf8').split('\n').filter(isAbsolute))
      .filter((path) => !isShared(path)),
  );
}

function installationOf(file: string): string[] {
  const dir = dirname(file);
  if (!PROGRAM_FOLDERS.has(basename(dir))) return [file, dir];
  const prefix = dirname(dir);
  return [dir, prefix, join(prefix, 'lib'), ...basePython(prefix)];
}

/** Where the named programs, and the interpreters behind them, are installed. Other words are passed over. */
export function installationsOf(names: readonly string[]): string[] {
  const found: string[] = [];
  for (const name of names) {
    let file = onPath(name);
    for (let hop = 0; file && hop < MOST_HOPS; hop++) {
      // A script that was named by its path is the agent's own, and is shown by other rules.
      if (hop > 0 || file !== name || PROGRAM_FOLDERS.has(basename(dirname(file)))) found.push(...installationOf(file));
      const next = nextProgram(file);
      file = next && onPath(next);
    }
  }
  return [...new Set(found)].filter((path) => !isShared(path));
}

/** What the MCP server and the host of modules need. The catalogs, with their signatures, are not among it. */
export function faultbedRuntime(): string[] {
  const library = createRequire(import.meta.url).resolve('zod');
  const installed = ancestry(library).findLast((dir) => basename(dir) === 'node_modules');
  return [...['bin', 'dist', 'package.json', 'node_modules'].map((name) => packagePath(name)), installed ?? []].flat();
}
