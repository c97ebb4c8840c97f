import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import semver from 'semver';
import { expect, test } from 'vitest';
import { packagePath } from '../../contract/package.js';

const manifest = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

test('the shipped code imports no package that an install would lack', async () => {
  const entryPoints = readdirSync(packagePath('dist'), { recursive: true })
    .filter((file) => file.endsWith('.js') && !file.startsWith('bench') && !file.startsWith(join('viewer', 'page')))
    .map((file) => packagePath('dist', file));
  const options = { bundle: true, external: ['*'], platform: 'node', format: 'esm', outdir: 'unused', write: false };
  const { metafile } = await build({ ...options, entryPoints, metafile: true });
  const imported = Object.values(metafile.inputs)
    .flatMap(({ imports }) => imports.map(({ path }) => path))
    .filter((path) => !/^(\.|node:|<)/.test(path))
    .map(packageOf);
  expect(imported).toContain('bullmq');
  expect([...new Set(imported)].filter((name) => !manifest.dependencies[name])).toEqual([]);
});

test('every package in the lockfile supports each version of Node that the manifest allows', () => {
  const { packages } = JSON.parse(readFileSync(packagePath('package-lock.json'), 'utf8'));
  const demanding = Object.entries(packages).filter(([, { engines }]) => engines?.node);
  expect(demanding.map(([path]) => path)).toContain('node_modules/undici');
  const narrower = demanding.filter(([, { engines }]) => !semver.subset(manifest.engines.node, engines.node));
  expect(narrower.map(([path, { engines }]) => `${path}: ${engines.node}`)).toEqual([]);
});
