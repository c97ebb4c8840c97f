import { appendFileSync, cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { score } from '../../../api/score.js';
import { writeMadeUpRun } from '../../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../../fixtures/made-up-testbed.js';
import { faultbed, workspace } from '../../fixtures/workspace.js';

const at = workspace();
const labels = writeMadeUpTestbed(at('testbed'));
const oracle = ({ cause_id }) => cause_id;
const stored = (name, answer = oracle, options = {}) => writeMadeUpRun(at(name), at('testbed'), answer, options);

test('score prints the accuracy with its method, and exits with 1 for an incomplete run', async () => {
  const [whole, gappy] = await Promise.all([
    faultbed(['score', stored('whole'), '--json']),
    faultbed(['score', stored('gappy', (label, _, i) => (i ? oracle(label) : { status: 'infrastructure' }))]),
  ]);
  expect(whole.exitCode).toBe(0);
  expect(JSON.parse(whole.stdout)).toMatchObject({
    accuracy: { estimate: 1, low: expect.any(Number), high: 1 },
    method: { bootstrap_resamples: 2000, bootstrap_seed: 'faultbed', covers: expect.stringContaining('this catalog') },
  });
  expect([gappy.exitCode, gappy.stdout]).toEqual([1, expect.stringContaining('Incomplete and unranked')]);
});

test('a validation run is scored from the public half alone, and a test run is not', async () => {
  cpSync(at('testbed', 'public'), at('given', 'away'), { recursive: true });
  const testbed = at('given', 'away');
  expect(
    (await score({ run: stored('validation', oracle, { partition: 'validation' }), testbed })).accuracy.estimate,
  ).toBe(1);
  await expect(score({ run: stored('test'), testbed })).rejects.toThrow(/can score only validation runs/);
});

test('a testbed that has moved is found with --testbed, and another one is refused', async () => {
  writeMadeUpTestbed(at('before'));
  const run = writeMadeUpRun(at('moved'), at('before'), oracle);
  renameSync(at('before'), at('after'));
  await expect(score({ run })).rejects.toThrow(/no longer at .* --testbed/);
  expect((await score({ run, testbed: at('after') })).cases).toBe(12);
  writeMadeUpTestbed(at('other'), { perCategory: 3 });
  await expect(score({ run, testbed: at('other') })).rejects.toThrow(/fingerprint/);
});

test.each([
  ['a doubled result', (line) => line, /has two results/],
  ['an unplanned repeat', (line) => ({ ...line, repeat: 1 }), /was not planned/],
  ['an unknown case', (line) => ({ ...line, case_id: 'stranger' }), /stranger, repeat 0 was not planned/],
])('a run with %s is malformed', async (name, spoil, message) => {
  const file = `${stored(name)}/results.jsonl`;
  appendFileSync(file, `${JSON.stringify(spoil(JSON.parse(readFileSync(file, 'utf8').split('\n')[0])))}\n`);
  await expect(score({ run: at(name) })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

test('a run of chosen cases must be marked as partial, and is then unranked', async () => {
  const case_ids = labels
    .filter(({ partition }) => partition === 'test')
    .slice(1)
    .map(({ case_id }) => case_id);
  await expect(score({ run: stored('chosen', oracle, { case_ids }) })).rejects.toThrow(/not marked as partial/);
  expect(await score({ run: stored('partial', oracle, { case_ids, partial: true }) })).toMatchObject({
    complete: true,
    unranked: expect.stringMatching(/only some cases/),
  });
});

test('a contract with a newer methodology is refused, not scored by the old one', async () => {
  writeMadeUpTestbed(at('future'), { perCategory: 3 });
  const file = at('future', 'public', 'benchmark.json');
  const benchmark = JSON.parse(readFileSync(file, 'utf8'));
  writeFileSync(file, JSON.stringify({ ...benchmark, methodology: { ...benchmark.methodology, version: 99 } }));
  await expect(score({ run: writeMadeUpRun(at('future-run'), at('future'), oracle) })).rejects.toThrow(
    /Upgrade Faultbed/,
  );
});
