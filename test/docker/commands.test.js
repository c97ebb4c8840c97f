import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { needs, testWith } from '../fixtures/needs.js';
import { faultbed, workspace } from '../fixtures/workspace.js';

// The runs of `shop` are in one file so that they take turns. More at once would disturb each other's baselines.
const path = workspace();
const withDocker = testWith(needs.docker());
const REDRAWS_TIMEOUT_MS = 20 * 60_000;
const noEngine = { env: { DOCKER_HOST: `unix://${path('absent.sock')}` } };
const read = (...parts) => readFileSync(path(...parts), 'utf8');

withDocker(
  'the smoke spec makes two verified cases in containers, with the files of virtual ones',
  async () => {
    const smoke = (runtime) =>
      faultbed(['generate', '--spec', 'smoke', '--seed', 'smoke', '--runtime', runtime, '--out', path(runtime)]);
    expect(await smoke('docker')).toMatchObject({ exitCode: 0 });
    await smoke('virtual');
    const ids = readdirSync(path('docker', 'public', 'cases'));
    expect(ids).toHaveLength(2);
    for (const id of ids) {
      const record = JSON.parse(read('docker', 'hidden', 'cases', id, 'record.json'));
      expect(record.proof).toBe('removal');
      expect(record.checks.map(({ passed }) => passed)).toEqual(new Array(7).fill(true));
      const files = (runtime) => readdirSync(path(runtime, 'public', 'cases', id));
      expect(files('docker')).toEqual(files('virtual'));
      const rows = (runtime) =>
        String(gunzipSync(readFileSync(path(runtime, 'public', 'cases', id, 'metrics.csv.gz')))).split('\n');
      expect([rows('docker')[0], rows('docker').length]).toEqual([rows('virtual')[0], rows('virtual').length]);
    }
  },
  REDRAWS_TIMEOUT_MS,
);

withDocker(
  'two faults give container cases with the virtual symptoms, and a finished study needs no engine and keeps its settings',
  async () => {
    const args = ['fidelity', '--fault', 'crash-loop', '--fault', 'network-delay', '--out', path('study'), '--json'];
    // Two runs of this length side by side can need more than a two-core machine has to spare.
    const first = await faultbed([...args, '--workers', '1']);
    const { verified, faults, passed } = JSON.parse(first.stdout);
    // One stall of a busy machine can fail a first run's recovery check, so `agrees` is left to the benchmark.
    expect([verified, ...faults.map(({ comparison }) => comparison.symptoms_agree)]).toEqual([2, true, true]);
    expect(first.exitCode).toBe(passed ? 0 : 1);
    expect(await faultbed(args, noEngine)).toMatchObject({ exitCode: first.exitCode, stdout: first.stdout });
    expect(await faultbed([...args, '--seed', 'other'], noEngine)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('was begun with another seed'),
    });
  },
  REDRAWS_TIMEOUT_MS,
);

test.each([
  ['generate', '--spec', 'smoke', '--runtime', 'docker'],
  ['fidelity', '--fault', 'hang'],
])('with no engine, %s says so, names the virtual runtime and writes nothing', async (...args) => {
  const { exitCode, stderr } = await faultbed([...args, '--out', path('unwritten')], noEngine);
  expect(stderr).toMatch(/No Docker engine answers at DOCKER_HOST=.*absent\.sock.*--runtime virtual/);
  expect([exitCode, existsSync(path('unwritten'))]).toEqual([2, false]);
});

test('fidelity refuses an unknown fault, and a folder that holds something else', async () => {
  mkdirSync(path('mine'));
  writeFileSync(path('mine', 'notes.txt'), 'keep');
  const refusal = async (fault) => {
    const { exitCode, stderr } = await faultbed(['fidelity', '--fault', fault, '--out', path('mine')], noEngine);
    return `${exitCode} ${stderr}`;
  };
  expect(await refusal('hagn')).toMatch(/^2 unknown fault "hagn"\. Did you mean "hang"\?/);
  expect(await refusal('lost-node')).toMatch(/^2 lost-node needs a platform, and shop has none\. Try --system kiosk/);
  expect(await refusal('hang')).toMatch(/^2 .*mine already holds something that "fidelity" did not write/);
  expect(readdirSync(path('mine'))).toEqual(['notes.txt']);
});
