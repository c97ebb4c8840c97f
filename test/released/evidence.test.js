import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { verify } from '../../api/verify.js';
import { packagePath } from '../../contract/package.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { catalogFor, loadCatalog } from '../../faults/catalog.js';
import { buildTestbed } from '../../generator/build-testbed.js';
import { generationIn } from '../../generator/out-folder.js';
import { workspace } from '../fixtures/workspace.js';
import { differences, goldenPath, LOCKED, readRows } from './digests.js';
import { broken, holdToGolden, LARGE } from './locked-testbeds.js';

const at = workspace();
const small = Object.keys(LOCKED).filter((name) => !LARGE.includes(name));
const testbed = holdToGolden(small, at);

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
