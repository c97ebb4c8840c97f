import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { sha256 } from '../../contract/digest.js';
import { InputError } from '../../contract/errors.js';
import { ancestry, isShared, isWithin } from '../sandbox/paths.js';
import { entriesOf, isPrivate, isVirtualenv, LIBRARY_FOLDERS } from '../sandbox/private-folders.js';
import { PROGRAM_FOLDERS } from '../sandbox/toolchains.js';

const PROJECT_MARKS = ['pyproject.toml', 'requirements.txt', 'package.json', 'go.mod', 'Cargo.toml', '.venv', '.git'];
const CODE_OR_PROMPT =
  /\.(py|[cm]?[jt]sx?|sh|bash|rb|pl|php|go|rs|java|kt|jar|lua|r|ya?ml|toml|md|j2|jinja|lock)$|prompt|^requirements|^package(-lock)?\.json$/i;
const OUTPUT = /\.(log|out|pyc)$/;
const MOST_FILES = 20_000;
/** A larger file, such as a model's weights, counts by its size. */
const LARGEST_HASHED_BYTES = 64 * 1024 * 1024;

/** Whether a file that a command names is an installed program or the system's, and so not the agent's own code. */
export function isInstalled(file: string): boolean {
  const dir = dirname(file);
  if (/^\/(proc|sys|etc)\//.test(file)) return true;
  return (
    PROGRAM_FOLDERS.has(basename(dir)) &&
    (isVirtualenv(dirname(dir)) || isShared(dirname(dir)) || !isWithin(file, process.cwd()))
  );
}

/** The project that a folder belongs to, or else the folder itself, unless that holds much else. */
export function projectOf(dir: string): string | undefined {
  const candidates = ancestry(dir).filter((above) => !isShared(above));
  return candidates.find((above) => PROJECT_MARKS.some((mark) => existsSync(join(above, mark)))) ?? candidates[0];
}

function filesUnder(root: string, counts: (name: string) => boolean): string[] {
  const found: string[] = [];
  const folders = [root];
  for (const dir of folders) {
    for (const entry of entriesOf(dir).filter(({ name }) => !name.startsWith('.') && !LIBRARY_FOLDERS.has(name))) {
      const path = join(dir, entry.name);
      if (entry.isFile() && counts(entry.name)) found.push(path);
      if (entry.isDirectory() && !isVirtualenv(path) && !isPrivate(path)) folders.push(path);
    }
    if (found.length + folders.length > MOST_FILES) {
      throw new InputError(
        `${root} holds over ${MOST_FILES} files. Give --agent-dir with the folder of the agent's own code.`,
      );
    }
  }
  return found;
}

export function fileDigest(path: string): string {
  const { size } = statSync(path);
  return sha256(size > LARGEST_HASHED_BYTES ? `${size} bytes` : readFileSync(path));
}

/**
 * The digest of each of the agent's files, by its path from `base`. In a project that was only inferred,
 * just code and prompts count, since results and notes lie there too.
 */
export function digestFiles(base: string, named: readonly string[], project?: { dir: string; given: boolean }) {
  const inProject = project ? filesUnder(project.dir, (name) => project.given || CODE_OR_PROMPT.test(name)) : [];
  // After the script, a command may name a file that the agent itself writes.
  const inCommand = named.filter((file, i) => i === 0 || file.endsWith('.json') || CODE_OR_PROMPT.test(basename(file)));
  const files = [...new Set([...inCommand, ...inProject])].filter((file) => !OUTPUT.test(file)).sort();
  return Object.fromEntries(files.map((file) => [relative(base, file).replaceAll(sep, '/'), fileDigest(file)]));
}
