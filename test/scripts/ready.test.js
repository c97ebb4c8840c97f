import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packagePath } from '../../contract/package.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** A small project whose one dependency is a local tarball, so that the real npm installs it with no network. */
async function bareClone(name) {
  const path = (...parts) => at(name, ...parts);
  const npm = (...args) => execa('npm', args, { cwd: path('.') });
  write(path('compiler', 'package.json'), '{ "name": "typescript", "version": "1.0.0" }');
  write(path('compiler', 'bin', 'tsc'), '');
  write(path('package.json'), '{ "name": "clone", "type": "module" }');
  write(path('scripts', 'build.js'), 'console.log("built");');
  cpSync(packagePath('scripts', 'ready.js'), path('scripts', 'ready.js'));
  await npm('pack', './compiler');
  await npm('install', '--save-dev', '--package-lock-only', '--offline', './typescript-1.0.0.tgz');
  const env = { NODE_ENV: 'production' };
  return { path, ready: () => execa(process.execPath, [path('scripts', 'ready.js')], { reject: false, env }) };
}

test('a bare clone is installed once, and again when the install no longer matches the lockfile', async () => {
  const { path, ready } = await bareClone('a folder with spaces');
  expect(await ready()).toMatchObject({ stdout: 'built', stderr: expect.stringContaining('Installing') });
  expect(await ready()).toMatchObject({ stdout: 'built', stderr: '' });
  const manifest = path('node_modules', 'typescript', 'package.json');
  write(manifest, '{ "version": "0.9.0" }');
  expect((await ready()).stdout).toBe('built');
  expect(readFileSync(manifest, 'utf8')).toContain('1.0.0');

  rmSync(path('node_modules'), { recursive: true });
  write(at('shared-modules', 'kept'), '');
  symlinkSync(at('shared-modules'), path('node_modules'), 'junction');
  expect(await ready()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('is a link') });
  expect(existsSync(at('shared-modules', 'kept'))).toBe(true);
});
