import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect } from 'vitest';
import { PACKAGE_VERSION, packagePath } from '../../contract/package.js';
import { needs, testWith } from '../fixtures/needs.js';

// Installing needs the network, so it is a step of its own.
const { FAULTBED_INSTALLED } = process.env;
const notInstalled = !FAULTBED_INSTALLED && 'FAULTBED_INSTALLED is not a folder made by .ci/install-package';
const withPackage = testWith(notInstalled);

/** A new folder in one of the projects that installed the package. */
function userOf(project) {
  const modules = join(FAULTBED_INSTALLED, project, 'node_modules');
  const cwd = mkdtempSync(join(FAULTBED_INSTALLED, project, 'work-'));
  const faultbed = async (...args) => (await execa(join(modules, '.bin', 'faultbed'), args, { cwd })).stdout;
  return { cwd, faultbed, installed: join(modules, 'faultbed') };
}

async function generateRunAndReport({ cwd, faultbed }, ...flags) {
  await faultbed('generate', '--spec', 'smoke', '--seed', 'a test of the package', ...flags, '--out', 'bed');
  const { statuses } = JSON.parse(await faultbed('run', 'bed', '--agent', 'n-sigma', '--out', 'run', '--json'));
  await faultbed('report', 'run', '--out', 'site');
  const page = readFileSync(join(cwd, 'site', 'index.html'), 'utf8');
  const scripts = [...page.matchAll(/<script[^>]* src="([^"?]+)/g)].map(([, path]) => join(cwd, 'site', path));
  expect(scripts.length).toBeGreaterThan(0);
  expect(scripts.filter((path) => !existsSync(path))).toEqual([]);
  return statuses;
}

describe.each([
  ['from npm pack', 'packed'],
  ['from a git URL', 'cloned'],
])('installed %s', (_, project) => {
  withPackage('it generates, runs and reports', async () => {
    const user = userOf(project);
    expect(await user.faultbed('--version')).toBe(PACKAGE_VERSION);
    expect(await generateRunAndReport(user)).toEqual({ answered: 2 });
  });

  withPackage("its typed API compiles and runs in a user's project", async () => {
    const { cwd } = userOf(project);
    copyFileSync(new URL('users-project.ts', import.meta.url), join(cwd, 'main.ts'));
    const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', skipLibCheck: true };
    writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['main.ts'] }));
    await execa(process.execPath, [packagePath('node_modules', 'typescript', 'bin', 'tsc')], { cwd });
    const script = 'console.log(JSON.stringify((await import("./main.js")).findings))';
    const { stdout } = await execa(process.execPath, ['--input-type=module', '-e', script], { cwd });
    expect(JSON.parse(stdout)).toEqual({ cases: 2, answered: 2, accuracy: 0, refused: true });
  });
});

withPackage('both ways install the same files', () => {
  const filesOf = (project) => readdirSync(userOf(project).installed, { recursive: true }).sort();
  expect(filesOf('cloned')).toEqual(filesOf('packed'));
});

testWith(notInstalled, needs.docker())(
  'installed, it generates in containers, runs and reports',
  async () => {
    expect(await generateRunAndReport(userOf('cloned'), '--runtime', 'docker', '--cases', '1')).toEqual({
      answered: 1,
    });
  },
  900_000,
);
