import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRun } from '../../../contract/run.js';
import { trialRuns } from '../../fixtures/trial-runs.js';

const { at, testbed, labels, newOut, runWith, write } = trialRuns();
const labelOf = new Map(labels.map((label) => [label.case_id, label]));
const idsOf = (results) => results.map(({ case_id }) => case_id);
const none = () => 'none';

test('a run needs only the public half, under any name', async () => {
  cpSync(join(testbed, 'public'), at('given-away'), { recursive: true });
  const { summary } = await runWith({ testbed: at('given-away'), agent: 'frequency' });
  expect(summary).toMatchObject({ partition: 'test', partial: false, complete: true, statuses: { answered: 12 } });
});

test('threads give the answers that one worker gives', async () => {
  const answers = async (workers) => {
    const { results } = await runWith({ agent: 'random', protocol: { repeats: 3 }, workers });
    return Object.fromEntries(results.map((result) => [`${result.case_id}.${result.repeat}`, result.cause_id]));
  };
  const alone = await answers(1);
  expect(Object.keys(alone)).toHaveLength(36);
  expect(await answers(2)).toEqual(alone);
});

test('the seed fixes the order', async () => {
  const order = async (seed) => idsOf((await runWith({ agent: 'none', workers: 1, seed })).results);
  expect(await order('a')).toEqual(await order('a'));
  expect(await order('a')).not.toEqual(await order('b'));
});

test('a limit takes cases from every category, and marks the run as partial', async () => {
  for (const seed of ['a', 'b', 'c']) {
    const { record } = await runWith({ agent: 'none', limit: 3, seed });
    expect(record.case_ids.map((id) => labelOf.get(id).category).sort()).toEqual(['compute', 'memory', 'none']);
    expect(record.partial).toBe(true);
  }
});

test('the cases that another run got wrong can be run alone', async () => {
  const { dir } = await runWith({ agent: 'none' });
  const { record } = await runWith({ agent: 'random', failedIn: dir });
  expect(record.case_ids).toEqual(idsOf(labels.filter(({ partition, fault }) => partition === 'test' && fault)).sort());
  expect(record.partial).toBe(true);
});

test('a finished run executes nothing, and other settings are refused by name', async () => {
  const { dir: out } = await runWith({ agent: 'none' });
  expect((await runWith({ agent: 'none', out })).summary).toMatchObject({ executed: 0, finished: 12 });
  await expect(runWith({ agent: 'random', out })).rejects.toThrow('agent.name was "none"');
  await expect(runWith({ agent: 'none', out, protocol: { timeout_s: 5 } })).rejects.toThrow(
    'protocol.timeout_s was 600',
  );
});

test('an attempt that was saved, but whose line was torn by a kill, is not made again', async () => {
  const { dir: out, results } = await runWith({ diagnose: none });
  const path = join(out, 'results.jsonl');
  writeFileSync(path, readFileSync(path, 'utf8').slice(0, -20));
  const resumed = await runWith({ diagnose: none, out });
  expect(resumed.summary.executed).toBe(0);
  expect(resumed.results).toEqual(results);
});

test('a folder that holds something else is left alone', async () => {
  write('notes/todo.txt', 'Keep this.');
  await expect(runWith({ agent: 'none', out: at('notes') })).rejects.toThrow('not a run');
});

test.each([
  [{ agent: 'n-sigm' }, 'Did you mean "n-sigma"?'],
  [{ agent: 'none', command: 'true' }, 'found --agent and --command'],
  [{ agent: 'none', cases: ['nobody'] }, 'unknown case'],
  [{ agent: 'none', partition: 'holdout' }, 'has no cases'],
  [{ agent: 'none', protocol: { repeats: 1000 } }, 'found 1000'],
  [{ agent: 'none', temperature: 1 }, '--temperature applies only to --model'],
  [{ agent: 'missing.ts' }, 'no file missing.ts'],
  [{ command: 'true', env: ['KEY=value'] }, 'only the name'],
])('bad settings are refused, and nothing is written: %j', async (options, message) => {
  const out = newOut();
  await expect(runWith({ ...options, out })).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

test('three crashes at the start stop the run and leave no zeros, so that a mended agent can use the folder', async () => {
  const out = newOut();
  const diagnose = () => {
    throw new Error('No such table.');
  };
  await expect(runWith({ diagnose, out })).rejects.toThrow(/first three attempts.*No such table/s);
  expect(readRun(out).results).toEqual([]);
  expect((await runWith({ agent: 'none', out })).summary.finished).toBe(12);
  expect((await runWith({ diagnose, keepGoing: true })).summary.statuses).toEqual({ crashed: 12 });
});

test('crashes count as zeros if one of the first three attempts does not crash, even if it ends last', async () => {
  let calls = 0;
  let release;
  const slow = new Promise((resolve) => {
    release = resolve;
  });
  const diagnose = () => {
    if (++calls === 1) return slow;
    if (calls === 12) release('none');
    throw new Error('Oops.');
  };
  expect((await runWith({ diagnose, workers: 2 })).summary.statuses).toEqual({ answered: 1, crashed: 11 });
});

test('a budget stops the run cleanly, and a larger one resumes it', async () => {
  const options = { diagnose: () => ({ cause_id: 'none', usage: { cost_usd: 1 } }), workers: 1, out: newOut() };
  expect((await runWith({ ...options, budgetUsd: 4 })).summary).toMatchObject({ finished: 4, complete: false });
  expect((await runWith({ ...options, budgetUsd: 20 })).summary).toMatchObject({
    executed: 8,
    cost_usd: 12,
    complete: true,
  });
});

test.each([
  ['timeout', () => new Promise(() => {}), { timeout_s: 0.05 }],
  ['absent', () => undefined, {}],
  ['invalid', () => 'web/made-up', {}],
  ['limit', () => ({ cause_id: 'none', usage: { input_tokens: 8, output_tokens: 3 } }), { max_tokens: 10 }],
  ['limit', () => ({ cause_id: 'none', usage: { cost_usd: 2 } }), { max_cost_usd: 1 }],
  ['limit', () => `${'.'.repeat(100)}\nnone`, { max_output_bytes: 50 }],
])('an attempt that ends as %s has no cause', async (status, diagnose, protocol) => {
  expect((await runWith({ diagnose, protocol, limit: 1 })).results).toMatchObject([{ status, cause_id: null }]);
});
