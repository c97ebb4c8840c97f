import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../contract/package.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();

const MAY_IMPORT = {
  contract: [],
  jobs: ['contract'],
  harness: ['contract', 'jobs'],
  simulator: ['contract'],
  faults: ['contract', 'simulator'],
  docker: ['contract', 'jobs', 'simulator'],
  generator: ['contract', 'jobs', 'simulator', 'faults', 'docker'],
  importer: ['contract', 'jobs'],
  inference: ['contract', 'jobs', 'simulator', 'importer'],
  release: ['contract', 'jobs', 'simulator', 'faults', 'generator', 'importer'],
  exporter: ['contract', 'importer', 'release'],
  viewer: ['contract', 'jobs', 'harness'],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), 'api', 'cli'];
const WAYS_TO_IMPORT = {
  plain: (folder) => `import { a } from '../${folder}/a.js';\nexport const b = a;`,
  type: (folder) => `import type { A } from '../${folder}/a.js';\nexport type B = A;`,
  dynamic: (folder) => `export const b = await import('../${folder}/a.js');`,
  passed: (folder) => `export { a } from '../${folder}/a.js';`,
  'deep/nested': (folder) => `export { a } from '../../${folder}/inner/a.js';`,
};
const plain = (file) => `import { A as B } from '${file}';\nexport const b = B;`;
const CIRCLES = {
  plain: [plain, plain],
  type: [plain, (file) => `import type { A as B } from '${file}';\nexport type C = B;`],
  dynamic: [plain, (file) => `export const b = () => import('${file}');`],
  open: [plain, () => ''],
};
const UNREPEATABLE = [
  'Date.now()',
  'new Date()',
  'performance.now()',
  'setTimeout(String, 1)',
  'setInterval(String, 1)',
  'setImmediate(String)',
  'Math.random()',
  'Math.pow(process.pid, 0.5)',
  'process.pid ** 0.5',
];

const others = (folder) => FOLDERS.filter((other) => other !== folder);
let complaints;
const isRefused = (file, rule) => complaints.some((line) => line.includes(file) && rule.test(line));

// The project's real configuration, run once over a tree of offending and innocent files.
beforeAll(async () => {
  for (const name of ['biome.json', 'lint', '.gitignore']) cpSync(packagePath(name), at(name), { recursive: true });
  symlinkSync(packagePath('node_modules'), at('node_modules'), 'junction');
  for (const from of Object.keys(MAY_IMPORT)) {
    mkdirSync(at(from, 'deep'), { recursive: true });
    for (const [way, code] of Object.entries(WAYS_TO_IMPORT)) {
      for (const to of others(from)) writeFileSync(at(from, `${way}-${to}.ts`), code(to));
    }
  }
  UNREPEATABLE.forEach((code, i) => {
    for (const folder of ['simulator', 'harness'])
      writeFileSync(at(folder, `use-${i}.ts`), `export const a = ${code};`);
  });
  for (const [way, [there, back]] of Object.entries(CIRCLES)) {
    writeFileSync(at('harness', `${way}-there.ts`), `${there(`./${way}-back.js`)}\nexport class A {}`);
    writeFileSync(at('harness', `${way}-back.ts`), `${back(`./${way}-there.js`)}\nexport class A {}`);
  }
  const biome = packagePath('node_modules', '@biomejs', 'biome', 'bin', 'biome');
  const args = [biome, 'lint', '--reporter=github', '--max-diagnostics=none', '.'];
  const { stdout } = await execa(process.execPath, args, { cwd: at('.'), reject: false });
  complaints = stdout.replaceAll('\\', '/').split('\n');
});

test.each(Object.entries(MAY_IMPORT))('%s may import only %j, however the import is written', (from, allowed) => {
  for (const way of Object.keys(WAYS_TO_IMPORT)) {
    const passing = others(from).filter((to) => !isRefused(`${from}/${way}-${to}.ts`, /noRestrictedImports/));
    expect(passing.toSorted(), way).toEqual(allowed.toSorted());
  }
});

test.each(UNREPEATABLE.map((code, i) => [code, i]))('%s is banned in the simulator alone', (_, i) => {
  const ban = /takes time from its runtime|must be repeatable|noRestrictedGlobals/;
  expect(isRefused(`simulator/use-${i}.ts`, ban)).toBe(true);
  expect(isRefused(`harness/use-${i}.ts`, ban)).toBe(false);
});

test('a circle of imports is refused, even one closed by a type or a dynamic import', () => {
  const refused = Object.keys(CIRCLES).filter((way) => isRefused(`harness/${way}-there.ts`, /noImportCycles/));
  expect(refused).toEqual(['plain', 'type', 'dynamic']);
});
