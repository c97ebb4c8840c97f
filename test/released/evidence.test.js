import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { generate } from '../../api/generate.js';
import { verify } from '../../api/verify.js';
import { packagePath } from '../../contract/package.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { catalogFor, loadCatalog } from '../../faults/catalog.js';
import { buildTestbed } from '../../generator/build-testbed.js';
import { generationIn } from '../../generator/out-folder.js';
import { workspace } from '../fixtures/workspace.js';
import { differences, FIRST_RELEASE, goldenPath, LOCKED, readRows, recordOf } from './digests.js';

const at = workspace();
const made = new Map();

async function testbed(name) {
  if (!made.has(name)) made.set(name, generate({ ...LOCKED[name], out: at(name), workers: 1 }));
  await made.get(name);
  return at(name);
}

const broken = (what) =>
  `The promise to the first release is broken: ${what}\n` +
  'Mend the code, and leave the golden digests and the stored fixtures as they are. For the exact line, generate the ' +
  `same testbed (see LOCKED in test/released/digests.js) in a checkout of ${FIRST_RELEASE}, and compare the files.\n`;

test.each(Object.keys(LOCKED))(
  '%s has the evidence, labels and fingerprint of the first release',
  async (name) => {
    const dir = await testbed(name);
    const golden = readRows(goldenPath(name));
    const found = differences(dir, golden);
    expect(found.length, broken(`one seed no longer gives the same ${name} testbed.\n${found.join('\n')}`)).toBe(0);
    expect(new PublicTestbed(dir).fingerprint, broken(`${name} has another fingerprint.`)).toBe(golden[0].fingerprint);
  },
  600_000,
);

test.each(['named', 'generated'])(
  'the %s cases have every fault, decoy, blind spot, onset and workload',
  async (name) => {
    const dir = await testbed(name);
    const scenarios = new PublicTestbed(dir).index.map(({ case_id }) => recordOf(dir, case_id).scenario);
    const kinds = (of) => new Set(scenarios.flatMap(of).filter(Boolean)).size;
    expect({
      faults: kinds(({ injection }) => injection?.fault),
      // The tenth decoy, harmless changes, has no entry: every case has some.
      decoys: kinds(({ decoys }) => decoys.map(({ kind }) => kind)),
      blindSpots: kinds(({ blindSpots }) => blindSpots.map(({ kind }) => kind)),
      onsets: kinds(({ injection }) => injection?.shape),
      workloads: kinds(({ workload }) => workload.shape),
    }).toEqual({ faults: 32, decoys: 9, blindSpots: 4, onsets: 3, workloads: 3 });
  },
  600_000,
);

test('one changed log line is traced to its case, file and lines', async () => {
  cpSync(await testbed('smoke'), at('spoiled'), { recursive: true });
  const golden = readRows(goldenPath('smoke'));
  const { case_id } = golden.at(-1);
  const path = at('spoiled', 'public', 'cases', case_id, 'logs.jsonl.gz');
  const lines = gunzipSync(readFileSync(path)).toString().split('\n');
  writeFileSync(path, gzipSync(lines.with(99, lines[99].replace('"message":"', '"message":"!')).join('\n')));
  const [only, ...others] = differences(at('spoiled'), golden);
  const [, from, to] = only.match(
    `1 of 2 .* case ${case_id}.*\n  logs.jsonl.gz first differs in lines (\\d+) to (\\d+)`,
  );
  expect([from <= 100, to >= 100, to - from < lines.length / 10, others]).toEqual([true, true, true, []]);
});

test('a testbed that the first release left unfinished is resumed, to the same cases', async () => {
  const stored = packagePath('test', 'fixtures', 'formats', 'v1', 'release');
  const begun = generationIn(stored);
  cpSync(join(stored, 'hidden', 'generation.json'), at('begun', 'hidden', 'generation.json'));
  // The fixture was made from two faults alone, so today's catalog is cut to the same two.
  const today = catalogFor(begun.spec, await loadCatalog());
  const catalog = { ...today, faults: today.faults.filter(({ id }) => begun.spec.faults.includes(id)) };
  await expect(buildTestbed({ ...begun, catalog: today }, { out: at('begun') })).rejects.toThrow('another catalog');
  await buildTestbed({ ...begun, catalog }, { out: at('begun'), workers: 1 });
  expect(new PublicTestbed(at('begun')).fingerprint).toBe(new PublicTestbed(stored).fingerprint);
});

test('the stored release of format 1 is made again from its seed', async () => {
  cpSync(packagePath('test', 'fixtures', 'formats', 'v1', 'release'), at('v1'), { recursive: true });
  const result = await verify({ release: at('v1'), reproduce: true, workers: 1 });
  expect(result, broken('its stored cases cannot be made again.')).toMatchObject({
    passed: true,
    reproduction: { reproduced: 4, skipped: 0, differences: [] },
  });
});
