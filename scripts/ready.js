// Makes a bare clone ready to run: installs the dependencies if any is missing or out of date, then builds.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const modules = join(root, 'node_modules');
const readJson = (...parts) => JSON.parse(readFileSync(join(...parts), 'utf8'));

function stop(message) {
  console.error(message);
  process.exit(1);
}

/** The compiler is a native program, so this also notices a node_modules that was made on another kind of machine. */
function compilerRuns() {
  return spawnSync(process.execPath, [join(modules, 'typescript', 'bin', 'tsc'), '--version']).status === 0;
}

function isInstalled() {
  // npm writes this file last, so an interrupted install lacks it.
  if (!existsSync(join(modules, '.package-lock.json'))) return false;
  const locked = Object.entries(readJson(root, 'package-lock.json').packages);
  const isPresent = ([path, { version }]) =>
    existsSync(join(root, path, 'package.json')) && readJson(root, path, 'package.json').version === version;
  const needed = ([path, { optional, devOptional }]) => path !== '' && !optional && !devOptional;
  return locked.filter(needed).every(isPresent) && compilerRuns();
}

if (Number.parseInt(process.versions.node, 10) < 20) {
  stop(`Faultbed needs Node 20.19 or later, and this is ${process.version}. Get it from https://nodejs.org.`);
}
if (!isInstalled()) {
  // `npm ci` empties node_modules, which others may be using if it is a link.
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) {
    stop('node_modules is a link, and does not match package-lock.json. Install where it leads, or remove the link.');
  }
  console.error('Installing dependencies…');
  // Through a shell, since npm is a .cmd file on Windows. No dependency needs its install script.
  const command = 'npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund';
  if (spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status !== 0) {
    stop('The install failed, for the reason above. Mend that, and run the same command again.');
  }
}
await import('./build.js');
