import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { exposure } from '../../api/exposure.js';
import { freeze, generate, revise, verify } from '../../api/index.js';
import { sha256 } from '../../contract/digest.js';
import { writeJsonLines } from '../../contract/json-files.js';
import { packagePath } from '../../contract/package.js';
import { copyUnfrozen, openWhole } from '../../release/copy-testbed.js';
import { generationsOf } from '../../release/provenance.js';
import { reproduce } from '../../release/reproduce.js';
import { workspace } from '../fixtures/workspace.js';

const path = workspace();
const json = (file) => JSON.parse(readFileSync(path(file), 'utf8'));
const labelsOf = (name) => openWhole(path(name)).hidden.labels();
const inPartition = (name, partition) => labelsOf(name).find((label) => label.partition === partition);
const workers = 1;

function revised(from, changes, name) {
  writeFileSync(path(`${name}.yaml`), stringify(changes));
  return revise({ release: path(from), changes: path(`${name}.yaml`), out: path(name), workers });
}

/** A catalog with one fault: a built-in one under another name. */
function catalogWith(dir, change) {
  const fault = parse(readFileSync(packagePath('catalogs', 'faults', 'hang.yaml'), 'utf8'));
  mkdirSync(path(dir, 'faults'), { recursive: true });
  writeFileSync(path(dir, 'faults', 'new.yaml'), stringify({ ...fault, id: 'long-stall', ...change }));
  return dir;
}

let frozen;
beforeAll(async () => {
  const spec = {
    extends: 'smoke',
    categories: { process: 1 },
    faults: ['hang'],
    max_attempts: 20,
    split: { validation: 1, test: 1 },
  };
  writeFileSync(
    path('spec.yaml'),
    stringify({ ...spec, window: { evidence_s: 60, trace_share: 0.2, recovery_s: 24 } }),
  );
  await generate({ spec: path('spec.yaml'), seed: '42', out: path('bed'), workers });
  frozen = await freeze({ testbed: path('bed'), release: '1.0.0', out: path('1.0.0'), workers });
});

test('a generated release commits to its seed, warns that it is guessable, and says what a secret seed hides', () => {
  const manifest = json('1.0.0/public/manifest.json');
  expect(manifest.seed_commitment).toBe(sha256(`${json('1.0.0/hidden/manifest.json').seed_salt}:42`));
  expect(manifest.versions).toMatchObject({
    catalog: json('bed/hidden/generation.json').catalog_digest,
    simulator: expect.any(String),
  });
  expect(frozen.warnings).toContainEqual(expect.stringContaining('The seed is guessable'));
  expect(readFileSync(path('1.0.0/public/CARD.md'), 'utf8')).toContain(
    'A secret seed hides the cases, but not how faults look',
  );
  expect(json('1.0.0/public/audit.json').shortcuts).toMatchObject([{ id: 'open-generator', cases: 1 }]);
});

test('a label that was changed without a correction, and evidence from another seed, do not reproduce', async () => {
  copyUnfrozen(openWhole(path('1.0.0')), path('forged'));
  const [first, second] = labelsOf('forged');
  writeJsonLines(path('forged/hidden/labels.jsonl'), [{ ...first, cause_id: 'none' }, second]);
  writeFileSync(path('forged/public/cases', second.case_id, 'changes.jsonl'), '\n');
  expect((await reproduce(openWhole(path('forged')), { workers })).differences).toEqual([
    { case_id: first.case_id, what: `the seed and the corrections give the label ${first.cause_id}, not none` },
    { case_id: second.case_id, what: 'the seed gives other evidence' },
  ]);
});

test('a fault that old cases cannot be told from is not added', async () => {
  const add_faults = { catalog: catalogWith('twin', {}), reason: 'x' };
  await expect(revised('1.0.0', { add_faults }, 'ambiguous')).rejects.toThrow(/2 cases no longer pass their checks/);
});

test('a version with a new fault, a correction, a fresh test partition and a holdout reproduces from its seeds', async () => {
  const [open, published] = [inPartition('1.0.0', 'validation'), inPartition('1.0.0', 'test')];
  const { signature } = parse(readFileSync(packagePath('catalogs', 'faults', 'clock-skew.yaml'), 'utf8'));
  await exposure({ release: path('1.0.0'), published: { partitions: ['test'] } });
  const changes = {
    add_faults: { catalog: catalogWith('own', { category: 'stalls', signature }), reason: 'Seen in production.' },
    correct: [{ case: open.case_id, cause: `${open.component}/crash-loop`, reason: 'Reread.' }],
    fresh_test: { reason: 'The old one was published.' },
    add_cases: [{ count: 1, partition: 'holdout', reason: 'A check on tuning.' }],
  };
  expect((await revised('1.0.0', changes, 'next')).next_version).toBe('2.0.0');
  await freeze({ testbed: path('next'), release: '2.0.0', out: path('2.0.0'), trainingCases: 0 });

  const { testbed, hidden } = openWhole(path('2.0.0'));
  for (const { case_id } of testbed.index)
    expect(testbed.evidence(case_id).task.allowed_causes).toContain(`${open.component}/long-stall`);
  expect(new Set([...labelsOf('2.0.0'), published].map(({ family }) => family)).size).toBe(4);
  for (const { excluded_families } of generationsOf(hidden.hiddenDir).slice(-2)) {
    expect(excluded_families).toEqual(expect.arrayContaining([open.family, published.family]));
  }
  expect(await verify({ release: path('2.0.0'), reproduce: true, workers })).toMatchObject({
    passed: true,
    reproduction: { reproduced: 3, corrections: 1, skipped: 0 },
  });
});
