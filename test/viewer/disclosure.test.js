import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { report } from '../../api/report.js';
import { score } from '../../api/score.js';
import { sha256 } from '../../contract/digest.js';
import { listFiles } from '../../contract/integrity.js';
import { writeJson, writeJsonLines } from '../../contract/json-files.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { writeToldTestbed } from '../fixtures/told-testbed.js';
import { workspace } from '../fixtures/workspace.js';
import { liveResult, SEED, stageCase, stageTranscripts } from './staged-site.js';

const path = workspace();
const oracle = ({ cause_id }) => cause_id;
const isTest = ({ partition }) => partition === 'test';
const digests = (dir) =>
  Object.fromEntries(listFiles(dir).map((file) => [file, sha256(readFileSync(join(dir, file)))]));

function dataOf(dir, name) {
  const document = { currentScript: { dispatchEvent: ({ detail }) => detail } };
  return runInNewContext(readFileSync(join(dir, 'data', `${name}.js`), 'utf8'), { document, CustomEvent, JSON });
}

/** One public half, in a world where the test labels have moved on by `shift` cases, with all that follows from them. */
async function reportOfWorld(shift, reveal) {
  const dir = (name) => path(`world-${shift}-${reveal}`, name);
  const original = writeMadeUpTestbed(dir('testbed'), { perCategory: 24 });
  const secret = original.filter(isTest);
  const moved = secret.map(({ case_id }, i) => ({ ...secret[(i + shift) % secret.length], case_id }));
  const [first] = moved;
  writeJsonLines(dir('testbed/hidden/labels.jsonl'), [...original.filter((label) => !isTest(label)), ...moved]);
  const { system, category, fault, component, difficulty } = first;
  writeJsonLines(dir('testbed/hidden/rejected.jsonl'), [
    { reason: 'impact', detail: first.cause_id, system, category, fault, component, difficulty },
  ]);
  const finding = {
    severity: 'warn',
    message: 'One case is solved by all.',
    details: [first.cause_id],
    cases: [first.case_id],
  };
  writeJson(dir('testbed/hidden/audit.json'), {
    format_version: 1,
    fingerprint: new PublicTestbed(dir('testbed')).fingerprint,
    passed: true,
    partitions: {},
    checks: [{ id: 'saturation', title: 'Not saturated', status: 'warned', summary: '', findings: [finding] }],
    coverage: null,
    shortcuts: [],
  });
  const run = (name, answer, options) =>
    stageTranscripts(
      writeMadeUpRun(dir(name), dir('testbed'), answer, { agent: { name }, ...options }),
      ({ cause_id }) => [{ type: 'note', text: `It is ${cause_id}.` }],
    );
  const failedBefore = moved.filter((label) => label.category === 'memory').map(({ case_id }) => case_id);
  const runs = [
    run('oracle', oracle, { partition: 'all' }),
    run('easy-only', (label) =>
      label.difficulty === 'easy' ? { cause_id: label.cause_id, explanation: label.category } : 'none',
    ),
    run('live', (label) => liveResult(label, label.category === 'memory' ? 1 : 0.25), { protocol: { live: true } }),
    run('rerun', oracle, { partial: true, case_ids: failedBefore }),
  ];
  await report({ runs, out: dir('report'), reveal });
  return digests(dir('report'));
}

test('a report is the same, byte for byte, whichever test case has which label', async () => {
  expect(await reportOfWorld(17, false)).toEqual(await reportOfWorld(0, false));
});

test('with --reveal, the labels, answers, audit and rejections do follow the labels', async () => {
  const [a, b] = [await reportOfWorld(0, true), await reportOfWorld(17, true)];
  const differing = Object.keys(a).filter((file) => a[file] !== b[file]);
  expect(new Set(differing.map((file) => file.split('/')[1]))).toEqual(
    new Set(['cases.js', 'testbed.js', 'truth', 'attempts']),
  );
});

test('a score on a few test cases is withheld, since it would be their marks', async () => {
  const labels = writeMadeUpTestbed(path('few'));
  const case_ids = labels
    .filter(isTest)
    .slice(0, 4)
    .map(({ case_id }) => case_id);
  const runs = [writeMadeUpRun(path('few-run'), path('few'), oracle, { partial: true, case_ids })];
  await report({ runs, out: path('few-report') });
  const overview = dataOf(path('few-report'), 'overview');
  expect(overview.boards).toEqual([]);
  expect(overview.runs[0].unscored).toMatch(/fewer than 5 secret cases/);
  await report({ runs, out: path('few-report'), reveal: true });
  expect(dataOf(path('few-report'), 'overview').boards[0].rows[0].score.accuracy.estimate).toBe(1);
});

test('slices, confusions and coverage of a few test cases are withheld, and larger ones are shown', async () => {
  const published = async (perCategory) => {
    writeMadeUpTestbed(path(`slices-${perCategory}`), { perCategory });
    const runs = [writeMadeUpRun(path(`slices-run-${perCategory}`), path(`slices-${perCategory}`), oracle)];
    await report({ runs, out: path('slices-report') });
    const [{ slices, confusion }] = dataOf(path('slices-report'), 'overview').boards[0].rows;
    const { coverage } = dataOf(path('slices-report'), 'testbed');
    return {
      slices: slices.map(({ category, difficulty }) => [category, difficulty].filter(Boolean).join(' ')),
      confusions: [confusion.category.length, confusion.fault.length],
      countsTestCases: coverage.filter(({ openOnly }) => !openOnly).map(({ by }) => by),
    };
  };
  expect(await published(3)).toEqual({ slices: [], confusions: [0, 0], countsTestCases: [] });
  expect(await published(9)).toEqual({
    slices: ['compute', 'memory', 'none', 'easy', 'medium', 'hard'],
    confusions: [3, 0],
    countsTestCases: ['partition'],
  });
});

test('false alarms on a few test cases are withheld, with the figure that they would follow from', async () => {
  const figures = async (perCategory, reveal) => {
    const dir = (name) => path(`alarms-${perCategory}-${reveal}`, name);
    writeMadeUpTestbed(dir('testbed'), { perCategory });
    await report({ runs: [writeMadeUpRun(dir('run'), dir('testbed'), oracle)], out: dir('report'), reveal });
    const [{ score }] = dataOf(dir('report'), 'overview').boards[0].rows;
    return [score.false_alarm_rate, score.fault_accuracy, score.component_accuracy].map(({ estimate }) => estimate);
  };
  expect(await figures(6, false)).toEqual([null, null, 1]);
  expect(await figures(3, false)).toEqual([null, null, null]);
  expect(await figures(9, false)).toEqual([0, 1, 1]);
  expect(await figures(3, true)).toEqual([0, 1, 1]);
});

test('harm avoided on a few live test cases is withheld, as is the harm in a few with no fault', async () => {
  const labels = writeMadeUpTestbed(path('live'));
  const faulty = labels.filter((label) => isTest(label) && label.fault).map(({ case_id }) => case_id);
  const published = async (cases) => {
    const answer = (label) => liveResult(label, faulty.slice(0, cases).includes(label.case_id) ? 0.5 : null);
    const runs = [writeMadeUpRun(path(`live-${cases}`), path('live'), answer, { protocol: { live: true } })];
    await report({ runs, out: path('live-report') });
    return dataOf(path('live-report'), 'overview').boards.flatMap(({ rows: [{ score }] }) =>
      [score.harm_avoided, score.live.no_fault_harm].map(({ estimate }) => estimate),
    );
  };
  expect(await published(4)).toEqual([]);
  expect(await published(5)).toEqual([0.5, null]);
});

test('accuracy by hops is withheld whole if any group, or the cases with no hops, has a few test cases', async () => {
  const published = async (name, hopsOf) => {
    const labels = writeMadeUpTestbed(path(name), { perCategory: 9 });
    const withHops = labels.map((label, i) => (isTest(label) ? { ...label, hops: hopsOf(label, i) } : label));
    writeJsonLines(path(name, 'hidden/labels.jsonl'), withHops);
    const nearOnly = (label) => (label.hops > 2 ? 'none' : label.cause_id);
    await report({ runs: [writeMadeUpRun(path(`${name}-run`), path(name), nearOnly)], out: path('hops-report') });
    const [{ slices }] = dataOf(path('hops-report'), 'overview').boards[0].rows;
    return slices.filter(({ hops }) => hops).map(({ hops, cases, accuracy }) => [hops, cases, accuracy.estimate]);
  };
  const usual = { compute: 0, memory: 5, none: null };
  expect(await published('even', ({ category }) => usual[category])).toEqual([
    ['0', 6, 1],
    ['3+', 6, 0],
  ]);
  expect(await published('odd', ({ category }, i) => (i === 8 ? 1 : usual[category]))).toEqual([]);
});

test('accuracy by hops weighs each case as the score does', async () => {
  const labels = writeMadeUpTestbed(path('weighed'), { perCategory: 9 });
  const few = labels.filter((label) => isTest(label) && label.category === 'memory').slice(0, 2);
  const hopsOf = (label) => (label.category === 'compute' || few.includes(label) ? 2 : 0);
  const withHops = labels.map((label) => (isTest(label) && label.fault ? { ...label, hops: hopsOf(label) } : label));
  writeJsonLines(path('weighed', 'hidden/labels.jsonl'), withHops);
  const missingMemory = (label) => (label.category === 'memory' ? 'none' : label.cause_id);
  const runs = [writeMadeUpRun(path('weighed-run'), path('weighed'), missingMemory)];
  await report({ runs, out: path('weighed-report'), reveal: true });
  const [{ slices }] = dataOf(path('weighed-report'), 'overview').boards[0].rows;
  const scored = (await score({ run: runs[0] })).breakdowns.hops.find(({ name }) => name === '2');
  expect(slices.find(({ hops }) => hops === '2').accuracy.estimate).toBeCloseTo(scored.accuracy.estimate, 5);
});

test('a slice that holds all the test cases of a run is withheld, as are those that would name it by elimination', async () => {
  const labels = writeMadeUpTestbed(path('alike'), { perCategory: 9 });
  const case_ids = labels
    .filter((label) => !isTest(label) || label.category === 'memory')
    .map(({ case_id }) => case_id);
  const runs = [
    writeMadeUpRun(path('alike-run'), path('alike'), oracle, { partition: 'all', partial: true, case_ids }),
  ];
  await report({ runs, out: path('alike-report') });
  const [row] = dataOf(path('alike-report'), 'overview').boards[0].rows;
  expect([row.score.cases, row.slices, row.confusion.category]).toEqual([15, [], []]);
});

test('a holdout case is scored, but neither its id nor its evidence is published', async () => {
  const labels = writeMadeUpTestbed(path('held')).map((label) =>
    isTest(label) ? { ...label, partition: 'holdout' } : label,
  );
  writeJsonLines(path('held/hidden/labels.jsonl'), labels);
  writeJsonLines(
    path('held/public/index.jsonl'),
    labels.map(({ case_id, partition }) => ({ case_id, partition, sha256: '' })),
  );
  await report({
    runs: [writeMadeUpRun(path('held-run'), path('held'), oracle, { partition: 'holdout' })],
    out: path('held-report'),
  });
  const everything = listFiles(path('held-report'))
    .map((file) => file + readFileSync(path('held-report', file)))
    .join();
  expect(labels.filter(({ case_id }) => everything.includes(case_id))).toEqual(
    labels.filter(({ partition }) => partition === 'validation'),
  );
  expect(dataOf(path('held-report'), 'overview').boards[0].rows[0].score.cases).toBe(12);
});

test('no seed is published, and a report that replaces a revealing one keeps none of its labels', async () => {
  const label = writeMadeUpTestbed(path('again')).find(isTest);
  stageCase(path('again'), label);
  const runs = [writeMadeUpRun(path('again-run'), path('again'), oracle)];
  const truthFile = path('again-report/data/truth', `${label.case_id}.js`);
  await report({ runs, out: path('again-report'), reveal: true });
  expect(readFileSync(truthFile, 'utf8')).toContain('impact');
  expect(readFileSync(truthFile, 'utf8')).not.toContain(SEED);
  await report({ runs, out: path('again-report') });
  expect(existsSync(truthFile)).toBe(false);
});

test('failures on a few test cases are withheld, with a count that they would follow from, and no story is published', async () => {
  const labels = writeToldTestbed(path('told'), { perCategory: 9 });
  const secret = labels.filter((label) => isTest(label) && label.fault);
  const published = async (name, silent, reveal) => {
    const answer = (label) => {
      const place = secret.findIndex(({ case_id }) => case_id === label.case_id);
      return place < 0 ? label.cause_id : place < silent ? 'none' : { status: 'timeout' };
    };
    const runs = [writeMadeUpRun(path(name), path('told'), answer)];
    await report({ runs, out: path('told-report'), reveal });
    return dataOf(path('told-report'), 'overview').boards[0].rows[0].failures.blamed;
  };
  expect(await published('revealed', 4, true)).toMatchObject({ none: 4, 'no-answer': 8, site: 0 });
  expect(dataOf(path('told-report'), 'failures')).toHaveLength(12);
  expect(await published('uneven', 4, false)).toEqual({});
  expect(await published('halves', 5, false)).toEqual({ none: 5, 'no-answer': 7 });
  expect(dataOf(path('told-report'), 'failures')).toEqual([]);
  const telling = listFiles(path('told-report')).filter((file) => /truth|postmortems/.test(file));
  expect(new Set(telling.map((file) => /(\w+)\.js$/.exec(file)[1]))).toEqual(
    new Set(labels.filter((label) => !isTest(label)).map(({ case_id }) => case_id)),
  );
});
