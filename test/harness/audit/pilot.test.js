import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkAgentFolder } from '../../../harness/audit/checks/agent-folder.js';
import { checkRuns } from '../../../harness/audit/checks/runs.js';
import { checkScorer } from '../../../harness/audit/checks/scorer.js';
import { checkShuffle } from '../../../harness/audit/checks/shuffle.js';
import { AnswerKey } from '../../../harness/scoring/answer-key.js';
import { markRun } from '../../../harness/scoring/marks.js';
import { madeUpRun } from '../../fixtures/made-up-run.js';
import { said, spoiledSubjects } from './spoiled.js';

const { spoiled, pilot } = spoiledSubjects();
const SIZE = { perCategory: 5, validation: 4 };

test('known answers and an oracle get their scores on a sound testbed', async () => {
  expect(await checkScorer(await spoiled(), pilot)).toMatchObject({ status: 'passed' });
});

test('a published label that is not the hidden one fails the oracle', async () => {
  const onDisk = (dir) => {
    const file = join(dir, 'public/validation-labels.jsonl');
    writeFileSync(file, readFileSync(file, 'utf8').replace('web/memory-leak', 'api/memory-leak'));
  };
  expect(said(await checkScorer(await spoiled(undefined, { onDisk }), pilot))).toMatch(
    /block: An oracle does not score 100%/,
  );
});

test('a protocol under which no answer fits blocks', async () => {
  const subject = await spoiled(undefined, { limits: { max_output_bytes: 4 } });
  expect((await checkAgentFolder(subject, pilot)).status).toBe('blocked');
});

test("an agent's folder holds the six files, and another file in a case blocks", async () => {
  expect((await checkAgentFolder(await spoiled(), pilot)).status).toBe('passed');
  const onDisk = (dir, [{ case_id }]) => writeFileSync(join(dir, 'public/cases', case_id, 'record.json'), '{}');
  expect(said(await checkAgentFolder(await spoiled(undefined, { onDisk }), pilot))).toMatch(
    /^block: Cases' folders.*record.json$/,
  );
});

test('an agent that reads the evidence falls to the floor when it is shuffled', async () => {
  const check = await checkShuffle(await spoiled(undefined, SIZE), { agent: 'n-sigma' }, pilot);
  expect(check.status).toBe('passed');
  expect(check.summary).toMatch(/On 12 validation cases, n-sigma scored/);
});

test('a score that survives the shuffle blocks', async () => {
  const named = (cases) =>
    cases.map(({ label }, i) => Object.assign(label, { case_id: `${i}_${label.cause_id.replace('/', '_')}` }));
  const diagnose = ({ task }) => task.case_id.split('_').slice(1).join('/');
  expect(said(await checkShuffle(await spoiled(named, SIZE), { diagnose }, pilot))).toMatch(
    /^block: An agent stays above the floor/,
  );
});

test('the shuffle warns when its agent is no good, and does not apply without validation cases', async () => {
  expect((await checkShuffle(await spoiled(undefined, SIZE), { agent: 'none' }, pilot)).status).toBe('warned');
  expect((await checkShuffle(await spoiled(undefined, { validation: 0 }), { agent: 'none' }, pilot)).status).toBe(
    'not-applicable',
  );
});

test('given runs, the cases that all agents fail or pass are listed, and saturation warns', async () => {
  const { testbed, labels } = await spoiled(undefined, { perCategory: 4, validation: 0 });
  const wrongAt = (...places) =>
    markRun(
      madeUpRun(testbed, labels, (label, _, i) => (places.includes(i) ? { status: 'invalid' } : label.cause_id)),
      new AnswerKey(testbed, labels),
    );
  const [failed, passed, saturated] = checkRuns([wrongAt(0), wrongAt(0, 1)]).findings;
  expect(failed.cases).toEqual([labels[0].case_id]);
  expect(passed.cases).toEqual(labels.slice(2).map(({ case_id }) => case_id));
  expect(saturated.details).toEqual(['made-up scores 91.7%', 'every agent passes 10 of 12 cases']);
  expect(checkRuns([wrongAt(0, 1, 2, 3, 4, 5), wrongAt(6, 7, 8, 9, 10, 11)]).status).toBe('passed');
  expect(checkRuns([]).status).toBe('not-applicable');
});
