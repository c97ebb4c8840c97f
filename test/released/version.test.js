import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compare, generate, run } from '../../api/index.js';
import { PACKAGE_VERSION, packagePath } from '../../contract/package.js';
import { readRun } from '../../contract/run.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { allText } from '../fixtures/trial-runs.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** The first release's stored run, without its last attempt, and the options that made it. */
function unfinishedRun(name) {
  cpSync(packagePath('test', 'fixtures', 'formats', 'v1'), at(name), { recursive: true });
  const out = at(name, 'run');
  const { record, results } = readRun(out);
  const last = results.pop();
  rmSync(join(out, 'attempts', `${last.case_id}.0.json`));
  writeFileSync(join(out, 'results.jsonl'), results.map((result) => `${JSON.stringify(result)}\n`).join(''));
  const agent = { name: record.agent.name, diagnose: () => ({ cause_id: 'none' }) };
  return { ...agent, testbed: at(name, 'release'), partition: record.partition, out };
}

test('a run begun by the first release resumes, and each attempt names the version that made it', async () => {
  const options = unfinishedRun('old');
  expect(await run(options)).toMatchObject({ executed: 1, complete: true });
  const attempts = join(options.out, 'attempts');
  const versions = readdirSync(attempts).map((file) => readJson(join(attempts, file)).versions.faultbed);
  expect(versions.sort()).toEqual(['0.1.0', '0.1.0', '0.1.0', PACKAGE_VERSION]);

  await run({ ...options, out: at('new') });
  const { verdict, changes } = await compare({ a: options.out, b: at('new') });
  expect(verdict).not.toBe('INCOMPARABLE');
  expect(changes).toContainEqual({ field: 'versions.faultbed', a: '0.1.0', b: PACKAGE_VERSION });
});

test('a run begun by another major version does not resume', async () => {
  const options = unfinishedRun('later');
  const path = join(options.out, 'run.json');
  writeFileSync(path, readFileSync(path, 'utf8').replace('"faultbed": "0.1.0"', '"faultbed": "99.0.0"'));
  await expect(run(options)).rejects.toThrow("Faultbed's major version was 99");
});

test('a testbed records the version in its hidden half alone, and resumes without it', async () => {
  const options = { spec: 'smoke', cases: 1, seed: 'a version', workers: 1, out: at('made') };
  await generate(options);
  const { fingerprint } = new PublicTestbed(options.out);
  const path = at('made', 'hidden', 'generation.json');
  const { faultbed_version, ...asFirstWritten } = readJson(path);
  expect(faultbed_version).toBe(PACKAGE_VERSION);
  expect(allText(at('made', 'public'))).not.toContain(`"${PACKAGE_VERSION}"`);

  writeFileSync(path, JSON.stringify(asFirstWritten));
  expect((await generate(options)).cases).toBe(1);
  expect(new PublicTestbed(options.out).fingerprint).toBe(fingerprint);
});
