import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../contract/package.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { loadCatalog } from '../../faults/catalog.js';
import { workspace } from '../fixtures/workspace.js';
import { goldenPath, LOCKED, readRows } from '../released/digests.js';

const at = workspace();
const later = (...args) => execa(process.execPath, [at('later', 'bin', 'faultbed.js'), ...args], { reject: false });
const generate = (spec, out, ...more) =>
  later('generate', '--spec', spec, '--seed', LOCKED.smoke.seed, '--out', at(out), ...more);
const newFault = (path) =>
  readFileSync(packagePath('catalogs', 'starters', 'new-fault.yaml'), 'utf8').replace(
    /^description:.*$/m,
    `description: From ${path}.`,
  );

// A copy of the package that bundles one more fault, in a set of its own.
beforeAll(() => {
  for (const name of ['package.json', 'bin', 'dist', 'catalogs'])
    cpSync(packagePath(name), at('later', name), { recursive: true });
  symlinkSync(packagePath('node_modules'), at('later', 'node_modules'), 'junction');
  writeFileSync(at('later', 'catalogs', 'faults', 'slow-broker.yaml'), `${newFault('the package')}set: later\n`);
});

test('the set classic is the faults of the first release, and every bundled fault has a set', async () => {
  const { faults } = await loadCatalog();
  const released = readRows(goldenPath('named')).flatMap(({ cause_id }) => cause_id?.split('/')[1] ?? []);
  expect(new Set(faults.filter(({ set }) => set === 'classic').map(({ id }) => id))).toEqual(new Set(released));
  expect(faults.filter(({ set }) => !set)).toEqual([]);
});

test('a fault bundled later reaches only the specs that ask for its set', async () => {
  writeFileSync(at('wider.yaml'), 'extends: smoke\nfault_sets: [classic, later]\n');
  await generate('smoke', 'old', '--workers', '1');
  await generate(at('wider.yaml'), 'wider', '--workers', '1');
  const wider = new PublicTestbed(at('wider'));
  expect(new PublicTestbed(at('old')).fingerprint).toBe(readRows(goldenPath('smoke'))[0].fingerprint);
  expect(wider.evidence(wider.index[0].case_id).task.faults.map(({ id }) => id)).toContain('slow-broker');
});

test('an unknown set is refused', async () => {
  writeFileSync(at('typo.yaml'), 'extends: smoke\nfault_sets: [clasic]\n');
  expect((await generate(at('typo.yaml'), 'typo')).stderr).toMatch(/typo.yaml:2: .*"clasic".*"classic"/);
});

test("a user's fault takes the place of one bundled later", async () => {
  mkdirSync(at('mine', 'faults'), { recursive: true });
  writeFileSync(at('mine', 'faults', 'mine.yaml'), newFault('the user'));
  const faults = JSON.parse((await later('faults', 'list', '--catalog', at('mine'), '--json')).stdout);
  expect(faults.filter(({ id }) => id === 'slow-broker')).toMatchObject([{ description: 'From the user.' }]);
});
