import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkCoverage, coverageOf } from '../../../harness/audit/checks/coverage.js';
import { checkFiles } from '../../../harness/audit/checks/files.js';
import { checkLeaks } from '../../../harness/audit/checks/leaks.js';
import { checkPartitions } from '../../../harness/audit/checks/partitions.js';
import { checkSecrets } from '../../../harness/audit/checks/secrets.js';
import { said, spoiledSubjects } from './spoiled.js';

const { spoiled } = spoiledSubjects();
const SEED = '5f0c1e7a9b3d48c2a6e01f7d3b9c5a42';
const reading = { seeds: [SEED], mechanisms: ['limit-cpu'] };

const edit = (file, change) => (dir) => writeFileSync(join(dir, file), change(readFileSync(join(dir, file), 'utf8')));
/** The second case is a test case with a fault. */
const logging = (words) => (cases) => {
  cases[1].evidence.logs[0].message = typeof words === 'string' ? words : words(cases[1]);
};

test('a sound testbed passes every static check', async () => {
  const subject = await spoiled(undefined, { perCategory: 6, validation: 3, reading });
  const checks = [checkFiles, checkPartitions, checkLeaks, checkSecrets, (it) => checkCoverage(coverageOf(it))];
  expect(checks.map((check) => check(subject).status)).toEqual(Array(5).fill('passed'));
});

describe('files', () => {
  test.each([
    [
      'a row that breaks its schema',
      ([it]) => Object.assign(it.evidence.logs[0], { level: 'loud' }),
      /schemas.*logs.jsonl:1: level/,
    ],
    ['an undescribed key', ([it]) => Object.assign(it.evidence.spans[0], { note: 1 }), /describe.*traces.jsonl: note/],
    [
      'an undescribed nested key',
      ([it]) => Object.assign(it.evidence.task.window, { mid: 1 }),
      /task.json: window.mid/,
    ],
    [
      'an undescribed metric',
      ([it]) => Object.assign(it.evidence.metrics, { columns: it.evidence.metrics.columns.with(0, 'heat') }),
      /metrics.csv: heat/,
    ],
    [
      'a label that is not allowed',
      ([it]) => Object.assign(it.label, { cause_id: 'web/flood' }),
      /"web\/flood" is not an allowed/,
    ],
    [
      'a label that contradicts itself',
      ([it]) => Object.assign(it.label, { component: 'store' }),
      /component and fault/,
    ],
  ])('%s blocks', async (_, spoil, finding) => {
    const check = checkFiles(await spoiled(spoil));
    expect([check.status, said(check)]).toEqual(['blocked', expect.stringMatching(finding)]);
  });

  test.each([
    [
      'a broken gzip file',
      (dir, [it]) => writeFileSync(join(dir, 'public/cases', it.case_id, 'logs.jsonl.gz'), 'x'),
      /not gzip/,
    ],
    [
      'evidence edited in place',
      (dir, [it]) => writeFileSync(join(dir, 'public/cases', it.case_id, 'changes.jsonl'), ''),
      /changed since/,
    ],
    ['a missing label', edit('hidden/labels.jsonl', (text) => text.replace(/.*\n/, '')), /it has no label/],
    ['a broken label file', edit('hidden/labels.jsonl', (text) => `${text}{`), /labels.jsonl:7: not valid JSON/],
    [
      'a field dropped from fields.json',
      edit('public/fields.json', (text) => text.replace('"duration_ms"', '"other"')),
      /traces.jsonl: duration_ms/,
    ],
  ])('%s blocks', async (_, onDisk, finding) => {
    expect(said(checkFiles(await spoiled(undefined, { onDisk })))).toMatch(finding);
  });
});

describe('partitions', () => {
  test('a family in two partitions blocks', async () => {
    const subject = await spoiled(([a, b]) => Object.assign(b.label, { family: a.label.family }));
    expect(said(checkPartitions(subject))).toMatch(/^block: Families.*compute-0 is in/);
  });

  test('a copy blocks across partitions, and warns within one', async () => {
    const copying = (to) => (cases) => Object.assign(cases[to], { evidence: cases[0].evidence });
    expect(said(checkPartitions(await spoiled(copying(1))))).toMatch(/^block: Duplicate.*the same as/);
    expect(said(checkPartitions(await spoiled(copying(2))))).toMatch(/^warn: A partition holds/);
  });

  test('a copy that is shifted in time, rescaled and jittered still blocks', async () => {
    const later = (time) => new Date(Date.parse(time) + 3_600_000).toISOString();
    const subject = await spoiled(([a, b]) => {
      const rows = a.evidence.metrics.rows.map((row, i) => ({
        ...row,
        time: later(row.time),
        values: row.values.map((value, j) => 1.1 * value + 0.02 * Math.sin(7 * i + j)),
      }));
      b.evidence.metrics = { ...a.evidence.metrics, rows };
      b.task = { reported_at: later(a.evidence.task.reported_at) };
    });
    expect(said(checkPartitions(subject))).toMatch(/^block: Duplicate.*\d+% like/);
  });
});

test('the coverage matrix names its gaps, and no system with few cases', async () => {
  const subject = await spoiled((cases) => {
    cases.splice(0, 1);
    cases[0].label.system = 'rare';
  });
  const coverage = coverageOf(subject);
  expect(coverage.tables[0]).toMatchObject({
    columns: ['validation', 'test'],
    counts: [
      [0, 1],
      [1, 1],
      [1, 1],
    ],
  });
  expect(said(checkCoverage(coverage))).toMatch(/^warn.*partition validation: no case of compute/);
  expect(JSON.stringify(coverage)).not.toContain('rare');
});

test.each([
  ['alone in the pool', 0],
  ['among open cases of its system', 8],
])('the coverage matrix does not single out a test case that is %s', (_, open) => {
  const some = (length, system, partition, category) => Array.from({ length }, () => ({ system, partition, category }));
  const labels = [
    ...some(9, 'large', 'test', 'compute'),
    ...some(8, 'medium', 'test', 'compute'),
    ...some(open, 'rare', 'validation', 'compute'),
    ...some(1, 'rare', 'test', 'network'),
  ];
  const { tables } = coverageOf({ testbed: { benchmark: { categories: {} } }, labels });
  expect(tables.at(-1)).toEqual({
    by: 'system',
    columns: ['large', 'other systems'],
    counts: [
      [9, 8 + open],
      [0, 1],
    ],
  });
});

describe('leaks', () => {
  test.each([
    ['a label in a log', logging(({ label }) => `cause is ${label.cause_id}`), /^block: Labels.*logs.jsonl/],
    ["another fault's id", logging('MEMORY_LEAK detector on'), /^block: Fault ids.*MEMORY_LEAK/],
    ["a mechanism's name", logging('applied limit-cpu'), /^block: Fault ids.*limit-cpu/],
    [
      "the injector's word in a key",
      ([it]) => Object.assign(it.evidence.spans[0], { attributes: { 'chaos.on': true } }),
      /"chaos"/,
    ],
    ['a fault in a case id', ([it]) => Object.assign(it.label, { case_id: 'cpu-throttling-1' }), /in "case_id"/],
    ['the seed in a log', logging(`stream ${SEED}`), /^block: The seed/],
    ['the onset in a log', logging(({ onset }) => `began at ${onset}`), /^block: Onsets/],
    ['a report at the very onset', ([it]) => Object.assign(it, { task: { reported_at: it.onset } }), /^block: Onsets/],
    [
      'a shorter allowed list',
      ([it]) => Object.assign(it, { task: { allowed_causes: ['none', it.label.cause_id] } }),
      /framed differently/,
    ],
  ])('%s blocks', async (_, spoil, finding) => {
    expect(said(checkLeaks(await spoiled(spoil, { reading })))).toMatch(finding);
  });

  test.each([
    [
      'a test label among the validation labels',
      (dir, labels) => appendFileSync(join(dir, 'public/validation-labels.jsonl'), JSON.stringify(labels[1])),
      /^block: Labels/,
    ],
    ['a stray file', (dir) => writeFileSync(join(dir, 'public/notes.txt'), ''), /^block.*public\/notes.txt/],
    [
      'the seed in the contract',
      edit('public/benchmark.json', (text) => text.replace('Tests.', SEED)),
      /^block: The seed.*benchmark.json/,
    ],
  ])('%s blocks', async (_, onDisk, finding) => {
    expect(said(checkLeaks(await spoiled(undefined, { onDisk, reading })))).toMatch(finding);
  });

  test('an onset that is always as far from the report blocks', async () => {
    const fixed = (cases) => cases.map((it) => Object.assign(it, { onset: it.onset && cases[0].onset }));
    expect(said(checkLeaks(await spoiled(fixed, { perCategory: 3 })))).toMatch(/always the same time from reported_at/);
  });

  test('a short seed is a leak only where it is called a seed', async () => {
    const statusWith = async (words) => checkLeaks(await spoiled(logging(words), { reading: { seeds: ['7'] } })).status;
    expect([await statusWith('took 7 ms'), await statusWith('seed=7')]).toEqual(['passed', 'blocked']);
  });

  test("an injector's word in collected evidence only warns", async () => {
    const subject = await spoiled((cases) => {
      logging('dependency injection failed')(cases);
      cases[1].label.origin = 'collected';
    });
    expect(checkLeaks(subject).status).toBe('warned');
  });
});

describe('secrets', () => {
  test.each([
    ['login password=hunter2-x', 'hunter2', 'blocked'],
    ['mailed someone@mail.acme.io', 'someone', 'blocked'],
    ['charged 4111 1111 1111 1111', '4111', 'warned'],
  ])('"%s" is found, and not repeated in the report', async (message, secret, status) => {
    const check = checkSecrets(await spoiled(logging(message)));
    expect(check.status).toBe(status);
    expect(said(check)).toContain('logs.jsonl');
    expect(said(check)).not.toContain(secret);
  });

  test('an example address and a number with a wrong check digit are not personal data', async () => {
    expect(checkSecrets(await spoiled(logging('a@example.com paid 4111111111111112'))).status).toBe('passed');
  });
});
