import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { sha256 } from '../../contract/digest.js';
import { METRIC_NAMES } from '../../contract/metrics.js';
import { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { testWith } from '../fixtures/needs.js';
import { background, until } from '../fixtures/redis-server.js';
import { BIN, faultbed, workspace } from '../fixtures/workspace.js';

const path = workspace();
const SEED = 'a-seed-for-these-tests';
const SPEC =
  'extends: demo\ncases: 8\ncategories: { network: 1, release: 1, process: 1, none: 1 }\nwindow: { evidence_s: 80, trace_share: 0.4, recovery_s: 40 }\n';
const command = (out, ...more) => [
  'generate',
  '--spec',
  path('spec.yaml'),
  '--seed',
  SEED,
  '--workers',
  '1',
  '--out',
  path(out),
  ...more,
];
const filesIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .filter((name) => statSync(join(dir, name)).isFile())
    .sort();
const contentOf = (dir) => filesIn(dir).map((name) => `${name} ${sha256(readFileSync(join(dir, name)))}`);
const someCaseIn = (out) => until(() => expect(readdirSync(path(out, 'hidden', 'cases'))).not.toEqual([]));
const posix = testWith(process.platform === 'win32' && 'Windows has no such signals or limits');
let first;

beforeAll(async () => {
  writeFileSync(path('spec.yaml'), SPEC);
  first = await faultbed(command('bed', '--json'));
});

test('a spec becomes a testbed of verified cases, with its yield', () => {
  expect(first.exitCode, first.stderr).toBe(0);
  expect(first.stderr).toContain('8/8');
  const testbed = new PublicTestbed(path('bed'));
  const hidden = new HiddenTestbed(testbed);
  expect(JSON.parse(first.stdout)).toMatchObject({
    cases: 8,
    partitions: { test: 4, validation: 4 },
    scenarios: { kept: 8, rejected: hidden.rejections().length },
  });
  for (const label of hidden.labels()) {
    const { task, metrics, spans } = testbed.evidence(label.case_id);
    const record = hidden.record(label.case_id);
    expect(task.allowed_causes).toContain(label.cause_id);
    expect(metrics.columns).toEqual(METRIC_NAMES);
    // One component produces all of the shop's messages, and a blind spot may hide its spans.
    const untraced = record.scenario.blindSpots.find(({ kind }) => kind === 'no-spans')?.component;
    const kinds = ['client', 'server', 'consumer', ...(untraced === 'checkout' ? [] : ['producer'])];
    expect(new Set(spans.map(({ kind }) => kind))).toEqual(new Set(kinds));
    expect(record.checks.map(({ passed }) => passed)).toEqual(Array(label.fault ? 7 : 4).fill(true));
    expect(label.selection_probability).toBeLessThan(0.5);
    expect(hidden.controlMetrics(label.case_id).rows.length).toBeGreaterThan(0);
    if (!label.fault) continue;
    expect(Date.parse(record.onset)).toBeGreaterThan(Date.parse(task.window.start) + 20_000);
    expect(record.onset < task.reported_at).toBe(true);
    expect(record.injection.at(-1)).toMatchObject({ action: 'undo', time: task.window.end });
  }
});

test('nothing public tells the seed or a label: not the allowed causes, nor the file times', () => {
  const testbed = new PublicTestbed(path('bed'));
  const files = filesIn(testbed.publicDir).map((name) => join(testbed.publicDir, name));
  expect(files.filter((file) => readFileSync(file).includes(SEED))).toEqual([]);
  expect(new Set(files.filter((file) => file.includes('cases')).map((file) => statSync(file).mtimeMs)).size).toBe(1);
  expect(new Set(testbed.index.map(({ case_id }) => testbed.evidence(case_id).task.allowed_causes.join())).size).toBe(
    1,
  );
});

posix('after Ctrl-C, a kill and a write that fails, the same command ends with the same testbed', async (context) => {
  const interrupted = background(context, process.execPath, [BIN, ...command('again')]);
  await someCaseIn('again');
  expect((await interrupted.kill('SIGINT')).exitCode).toBe(130);

  // No file may grow past 10 kB, so the next case fails part of the way through, as on a full disk.
  const cramped = await execa(
    'sh',
    ['-c', 'ulimit -f 20 && exec "$@"', 'sh', process.execPath, BIN, ...command('again')],
    { reject: false },
  );
  expect([cramped.exitCode, cramped.stderr]).toEqual([1, expect.stringContaining('EFBIG')]);
  for (const name of readdirSync(path('again', 'public', 'cases')))
    expect(readdirSync(path('again', 'public', 'cases', name))).toHaveLength(6);

  const had = readdirSync(path('again', 'hidden', 'cases')).length;
  const killed = background(context, process.execPath, [BIN, ...command('again')]);
  await until(() => expect(readdirSync(path('again', 'hidden', 'cases')).length).toBeGreaterThan(had));
  await killed.kill('SIGKILL');

  expect((await faultbed(command('again', '--workers', '2'))).exitCode).toBe(0);
  expect(contentOf(path('again'))).toEqual(contentOf(path('bed')));
});

test('a finished testbed is left alone, and other settings are refused', async () => {
  cpSync(path('bed'), path('copy'), { recursive: true });
  expect((await faultbed(command('copy'))).stdout).toContain('nothing was generated');
  for (const [flag, value, named] of [
    ['--seed', 'b', 'seed'],
    ['--cases', '9', 'spec (cases)'],
  ]) {
    expect(await faultbed(command('copy', flag, value))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`another ${named}`),
    });
  }
  expect(contentOf(path('copy'))).toEqual(contentOf(path('bed')));
});

test('an --out that holds something else is never overwritten', async () => {
  mkdirSync(path('notes'));
  writeFileSync(path('notes', 'mine.txt'), 'keep');
  for (const out of ['notes', join('notes', 'mine.txt')]) expect((await faultbed(command(out))).exitCode).toBe(2);
  expect(contentOf(path('notes'))).toEqual([`mine.txt ${sha256('keep')}`]);
});

test.each([
  ['cases: 5000', /bad\.yaml:2: 5000 cases need \d+ in the category ".*", and the catalog can fill \d+/],
  ['cases: many', /bad\.yaml:2: cases: .*found "many"/],
  ['systems: { named: [shopp] }', /bad\.yaml:2: unknown system "shopp"\. Did you mean "shop"\?/],
  ['categories: { netwrok: 1 }', /bad\.yaml:2: unknown category "netwrok"\. Did you mean "network"\?/],
  ['window: { evidence: 60 }', /bad\.yaml:2: window: unknown key "evidence"/],
])('a spec with "%s" gets its path, line and cause, and nothing is written', async (line, message) => {
  writeFileSync(path('bad.yaml'), `extends: demo\n${line}\n`);
  const { exitCode, stderr } = await faultbed(['generate', '--spec', path('bad.yaml'), '--out', path('never')]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(existsSync(path('never'))).toBe(false);
});

test('when no scenario passes, the reasons are kept and the work is reported as incomplete', async () => {
  await faultbed(['faults', 'new', 'unseen', '--catalog', path('catalog')]);
  const file = path('catalog', 'faults', 'unseen.yaml');
  writeFileSync(file, readFileSync(file, 'utf8').replace('rises_by: 100', 'rises_by: 100000'));
  const { exitCode, stderr } = await faultbed([
    'generate',
    '--spec',
    'smoke',
    '--catalog',
    path('catalog'),
    '--fault',
    'unseen',
    '--out',
    path('unseen'),
  ]);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('had no scenario pass its checks in 4 attempts')]);
  expect(
    readFileSync(path('unseen', 'hidden', 'rejected.jsonl'), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(4);
  expect(existsSync(path('unseen', 'public', 'index.jsonl'))).toBe(false);
});

test('when some cases have no scenario, more can be drawn, or the testbed finished without them', async () => {
  await faultbed(['faults', 'new', 'unseen', '--catalog', path('partly')]);
  const file = path('partly', 'faults', 'unseen.yaml');
  writeFileSync(file, readFileSync(file, 'utf8').replace('rises_by: 100', 'rises_by: 100000'));
  const flags = ['--spec', 'smoke', '--catalog', path('partly'), '--fault', 'unseen', '--fault', 'hang', '--seed', 'a'];
  const generate = (...more) => faultbed(['generate', ...flags, '--workers', '1', '--out', path('short'), ...more]);
  const stored = (...parts) => readFileSync(path('short', ...parts), 'utf8');
  const rejections = () => stored('hidden', 'rejected.jsonl').match(/"fault":"unseen"/g).length;

  const first = await generate();
  expect([first.exitCode, rejections()]).toEqual([1, 4]);
  expect(first.stderr).toMatch(/--max-attempts 12.*Finish with the 1 that passed.*--allow-missing/s);
  expect([(await generate('--max-attempts', '6')).exitCode, rejections()]).toEqual([1, 6]);
  expect(JSON.parse(stored('hidden', 'generation.json')).spec.max_attempts).toBe(6);

  const last = await generate('--allow-missing', '--json');
  expect(JSON.parse(last.stdout)).toMatchObject({ cases: 1, made: 0, missing: 1 });
  const { missing_cases, categories } = JSON.parse(stored('public', 'benchmark.json'));
  expect([missing_cases, categories, rejections()]).toEqual([1, { process: 1 }, 6]);
  expect((await generate('--max-attempts', '12')).stderr).toContain('No more can be drawn');
  expect(
    (await faultbed(['run', path('short'), '--agent', 'none', '--partition', 'all', '--out', path('ran')])).exitCode,
  ).toBe(0);
});
