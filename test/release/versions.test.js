import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { bridge } from '../../api/bridge.js';
import { exposure } from '../../api/exposure.js';
import { diff, freeze, rescore, revise, run, score, verify } from '../../api/index.js';
import { probe } from '../../api/probe.js';
import { suite } from '../../api/suite.js';
import { readAttempt } from '../../contract/attempt.js';
import { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { scriptedModel } from '../fixtures/scripted-model.js';
import { writeSpoiledTestbed } from '../fixtures/spoiled-testbed.js';
import { workspace } from '../fixtures/workspace.js';

const path = workspace();
const SIZE = { perCategory: 3, validation: 1 };
const labels = writeSpoiledTestbed(path('bed'), undefined, SIZE);
const [open, corrected, retired] = labels.map(({ case_id }) => case_id);
const labelsOf = (dir) => new HiddenTestbed(new PublicTestbed(dir)).labels();

let made = 0;
const fresh = () => path(`made-${made++}`);
function revised(changes, release = path('1.0.0')) {
  const out = fresh();
  writeFileSync(`${out}.yaml`, stringify(changes));
  return revise({ release, changes: `${out}.yaml`, out });
}
function variant(spoil, options) {
  const dir = fresh();
  writeSpoiledTestbed(dir, spoil, { ...SIZE, ...options });
  return dir;
}
function copyOfFirst() {
  const dir = fresh();
  cpSync(path('1.0.0'), dir, { recursive: true });
  return dir;
}

let second;
beforeAll(async () => {
  await freeze({
    testbed: path('bed'),
    release: '1.0.0',
    out: path('1.0.0'),
    stewardship: { owner: 'The platform team' },
  });
  second = await revised({
    correct: [
      { case: corrected, cause: 'store/memory-leak', reason: 'The store leaks.' },
      { case: open, cause: 'api/cpu-throttling', reason: 'It was the api.' },
    ],
    retire: [{ case: retired, reason: 'Throttling at the store is unclear.' }],
  });
  await exposure({ release: path('1.0.0'), published: { partitions: ['validation'], note: 'a talk' } });
  await freeze({ testbed: second.out, release: '2.0.0', out: path('2.0.0') });
});

describe('diff', () => {
  const extra = (partition) => (cases) =>
    cases.push({ ...cases[0], label: { ...cases[0].label, case_id: 'extra', partition } });
  test.each([
    ['nothing', 'none', undefined],
    ['a new holdout partition', 'minor', extra('holdout')],
    ['a new test case', 'major', extra('test')],
    ['a case removed', 'major', (cases) => cases.pop()],
    ['a case moved', 'major', ([it]) => Object.assign(it.label, { partition: 'test' })],
    ['evidence', 'major', ([it]) => it.evidence.changes.pop()],
    ['a hidden label', 'major', ([, it]) => Object.assign(it.label, { accepted: ['none'] })],
    ['a design weight', 'major', ([, it]) => Object.assign(it.label, { weight: 2 })],
  ])('a change of %s needs the bump %s', async (_, bump, spoil) => {
    expect((await diff({ old: path('1.0.0'), new: variant(spoil) })).bump).toBe(bump);
  });

  test.each([
    [{ about: { purpose: 'Other words.' } }, 'patch', '1.0.1'],
    [{ categories: { none: 2 } }, 'major', '2.0.0'],
    [{ limits: { timeout_s: 5 } }, 'major', '2.0.0'],
  ])('%j needs the bump %s', async (changes, bump, next_version) => {
    expect(await revised(changes)).toMatchObject({ diff: { bump, changes: [{ bump }] }, next_version });
  });

  test("a new scorer's version is major, and its new wording is a patch", async () => {
    const bumpWith = async (from, to) => {
      const file = `${variant()}/public/benchmark.json`;
      writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
      return (await diff({ old: path('1.0.0'), new: `${file}/..` })).bump;
    };
    expect(await bumpWith(/("exact_match",\s+"version": )1/, '$12')).toBe('major');
    expect(await bumpWith('and 0 otherwise', 'or else 0')).toBe('patch');
  });

  test('without a hidden half it says that test labels went unseen', async () => {
    cpSync(path('2.0.0/public'), path('given/public'), { recursive: true });
    expect((await diff({ old: path('1.0.0'), new: path('given') })).hidden_labels_compared).toBe(false);
  });
});

describe('revise', () => {
  test.each(['1.1.0', '1.0.1', '1.0.0', '0.9.0'])('a major change cannot be frozen as %s', async (release) => {
    await expect(freeze({ testbed: second.out, release, previous: path('1.0.0'), out: fresh() })).rejects.toThrow(
      /needs a major version, 2.0.0/,
    );
  });

  test('labels are corrected and cases retired, and the old release is untouched', async () => {
    const now = new Map(labelsOf(path('2.0.0')).map((label) => [label.case_id, label]));
    expect(now.get(corrected)).toMatchObject({ cause_id: 'store/memory-leak', component: 'store', category: 'memory' });
    expect([now.has(retired), existsSync(path('2.0.0/public/cases', retired))]).toEqual([false, false]);
    expect((await verify({ release: path('1.0.0') })).passed).toBe(true);
  });

  test('the public history gives reasons for validation cases, and only counts for test cases', () => {
    const { history, stewardship } = JSON.parse(readFileSync(path('2.0.0/public/manifest.json'), 'utf8'));
    expect(history.map(({ release, bump }) => [release, bump])).toEqual([
      ['1.0.0', null],
      ['2.0.0', 'major'],
    ]);
    expect(stewardship.owner).toBe('The platform team');
    const published = JSON.stringify(history) + readFileSync(path('2.0.0/public/CARD.md'), 'utf8');
    expect(published).toContain('It was the api.');
    expect(published).toContain('1 test case with a changed label');
    for (const secret of [corrected, retired, 'store/memory-leak', 'The store leaks', 'is unclear'])
      expect(published).not.toContain(secret);
  });

  test('the exposure register is carried on, with what was entered after the revision began', async () => {
    expect((await exposure({ release: path('2.0.0') })).entries).toMatchObject([{ release: '1.0.0', note: 'a talk' }]);
  });

  test.each([
    [
      { correct: [{ case: corrected, cause: 'store/memory-leek', reason: 'x' }] },
      /yaml:3: unknown cause.*Did you mean "store\/memory-leak"/,
    ],
    [{ retire: [{ case: 'nobody', reason: 'x' }] }, /yaml:2: unknown case/],
    [{ retire: [{ case: retired }] }, /reason: is missing/],
    [{ categories: { compuet: 2 } }, /Did you mean "compute"/],
    [{ limits: { timeout: 5 } }, /yaml:2: limits: unknown key "timeout"/],
    [{ fresh_test: { reason: 'x' } }, /was not generated/],
  ])('%j is refused at its line, and nothing is written', async (changes, message) => {
    await expect(revised(changes)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
    expect(existsSync(path(`made-${made - 1}`))).toBe(false);
  });
});

describe('rescore', () => {
  const agent = { agent: 'robust-scale' };
  beforeAll(() => run({ testbed: path('1.0.0'), ...agent, out: path('paid') }));

  test('after corrections every answer carries over, and scores as a new run would', async () => {
    const result = await rescore({ run: path('paid'), testbed: path('2.0.0'), out: fresh() });
    expect(result).toMatchObject({ carried: 5, dropped: 1, to_run: [] });
    expect(readAttempt(result.out, corrected, 0)).toEqual(readAttempt(path('paid'), corrected, 0));
    await run({ testbed: path('2.0.0'), ...agent, out: path('paid-again') });
    expect(result.accuracy).toEqual((await score({ run: path('paid-again') })).accuracy);
  });

  test('new and changed cases are listed, and run makes only those', async () => {
    const testbed = variant((cases) => {
      cases[1].evidence.changes.pop();
      cases.push({ ...cases[2], label: { ...cases[2].label, case_id: 'extra' } });
    });
    const { out, to_run, accuracy } = await rescore({ run: path('paid'), testbed, out: fresh() });
    expect(to_run).toEqual([
      { case_id: corrected, reason: 'its evidence or task changed' },
      { case_id: 'extra', reason: 'it is new' },
    ]);
    expect(accuracy).toBeNull();
    expect(await run({ testbed, ...agent, out })).toMatchObject({ executed: 2, finished: 7, complete: true });
  });

  test('nothing carries over to another protocol, but more repeats keep the first', async () => {
    const under = (limits) => rescore({ run: path('paid'), testbed: variant(undefined, { limits }), out: fresh() });
    expect(await under({ timeout_s: 5 })).toMatchObject({
      carried: 0,
      to_run: Array(6).fill({ reason: "the protocol's timeout_s changed" }),
    });
    expect(await under({ repeats: 2 })).toMatchObject({ carried: 6, to_run: { length: 6 } });
  });
});

test('a bridge shows the shift between releases, the drift within one, and its limits', async () => {
  let calls = 0;
  const truth = new Map(labels.map((label) => [label.case_id, label.cause_id]));
  const steady = { name: 'steady', diagnose: ({ task }) => truth.get(task.case_id) };
  const tiring = { name: 'tiring', diagnose: ({ task }) => (calls++ < 11 ? truth.get(task.case_id) : 'none') };
  const result = await bridge({ old: path('1.0.0'), new: path('2.0.0'), agents: [steady, tiring], out: fresh() });
  // Its category now has three cases, of which the corrected one is missed, and compute has none.
  expect(result.agents[0]).toMatchObject({
    shift: { estimate: expect.closeTo(-1 / 6) },
    drift: { estimate: 0 },
    changed_answers: 0,
  });
  expect(result.agents[1]).toMatchObject({ drift: { estimate: expect.closeTo(-2 / 3) }, changed_answers: 4 });
  expect(result.limits.join(' ')).toMatch(/these agents only.*in common \(5\)/);
});

test('the cases that every run passes become a suite that can be frozen', async () => {
  const missing = (caseId) =>
    writeMadeUpRun(fresh(), path('1.0.0'), (label) => (label.case_id === caseId ? 'none' : label.cause_id));
  const { out, cases } = await suite({
    testbed: path('1.0.0'),
    runs: [missing(corrected), missing(retired)],
    out: fresh(),
  });
  expect(cases).toBe(4);
  expect(
    labelsOf(out)
      .map(({ category }) => category)
      .sort(),
  ).toEqual(['memory', 'memory', 'none', 'none']);
  expect((await freeze({ testbed: out, release: '1.0.0', out: fresh() })).name).toBe('made-up-regression');
});

describe('probe', () => {
  const canary = () => JSON.parse(readFileSync(path('1.0.0/public/manifest.json'), 'utf8')).canary;
  const traceOf = (caseId) => new PublicTestbed(path('1.0.0')).evidence(caseId).logs[0].trace_id;

  test('a model that completes the canary or a log line is detected', async (context) => {
    for (const [text, completed] of [
      [canary(), [1, 0]],
      [traceOf(open), [0, 1]],
    ]) {
      const { baseUrl } = await scriptedModel(context, [{ text }]);
      const result = await probe({ release: copyOfFirst(), model: 'm', baseUrl });
      expect([result.result, result.canary.completed, result.log_lines.completed]).toEqual(['detected', ...completed]);
    }
  });

  test('an echo is not detected, and the probe quotes nothing withheld or unpublished', async (context) => {
    const { baseUrl, requests } = await scriptedModel(context, ({ messages }) => ({ text: JSON.stringify(messages) }));
    const release = copyOfFirst();
    expect(await probe({ release, model: 'm', baseUrl })).toMatchObject({
      result: 'not-detected',
      log_lines: { asked: 3, answered: 3 },
    });
    expect(JSON.stringify(requests)).not.toContain(canary().split(' ').at(-1));
    expect((await exposure({ release, models: ['other'] })).models).toEqual([
      { model: 'm', result: 'not-detected' },
      { model: 'other', result: 'unknown' },
    ]);
    expect((await verify({ release })).passed).toBe(true);
  });

  test('a server that keeps failing leaves the result unknown', async (context) => {
    const { baseUrl } = await scriptedModel(context, [
      { text: 'no idea' },
      { status: 503, headers: { 'retry-after': '0' } },
    ]);
    expect(await probe({ release: copyOfFirst(), model: 'm', baseUrl })).toMatchObject({
      result: 'unknown',
      recorded: true,
    });
  });
});
