import { expect, test } from 'vitest';
import { leaderboardText } from '../../../cli/text/leaderboard.js';
import { gateSchema } from '../../../contract/gate.js';
import { compareRuns } from '../../../harness/comparison/compare.js';
import { buildLeaderboard } from '../../../harness/comparison/leaderboard.js';
import { scoreRun } from '../../../harness/scoring/score.js';
import { madeUpLabels, marker, WRONG } from '../../fixtures/made-up-marks.js';
import { scriptedModel } from '../../fixtures/scripted-model.js';
import { trialRuns } from '../../fixtures/trial-runs.js';
import { faultbed } from '../../fixtures/workspace.js';

const { at, testbed } = trialRuns();
const mark = marker(at());
const labels = madeUpLabels(20, ({ fault }, i) => ({ hops: fault && i % 2 }));
const indexOf = ({ case_id }) => Number(case_id.split('-')[1]);

/** It is right in every other case, which with a fault is those of no hops. */
const agent = (usage) =>
  mark(labels, (label) => ({ cause_id: indexOf(label) % 2 ? WRONG : label.cause_id, usage: usage(indexOf(label)) }));
const spending = (calls) => agent((i) => ({ tool_calls: calls(i), input_tokens: 900, output_tokens: 100 }));

test('a correct answer is charged for the wrong ones too, and accuracy is given by hops', () => {
  const marked = spending(() => 10);
  const score = scoreRun(marked);
  expect(score.effort).toMatchObject({
    calls_per_case: { estimate: expect.closeTo(10) },
    calls_per_correct: { estimate: expect.closeTo(20) },
    tokens_per_correct: { estimate: expect.closeTo(2000) },
  });
  expect(score.effort.calls_per_correct.low).toBeLessThan(18);
  expect(score.breakdowns.hops.map(({ name, accuracy }) => [name, accuracy.estimate])).toEqual([
    ['0', 1],
    ['1', 0],
    ['none', expect.closeTo(0.5)],
  ]);
  expect(leaderboardText(buildLeaderboard([{ marked, score }]))).toMatch(
    /Accuracy by hops +0 +1 +none\n.*100.0% \(.*For a correct answer +Calls +Tokens\n.* 20.0 \(/s,
  );
});

test("a secondary share that equals the accuracy has the accuracy's interval", () => {
  const { top_3, accuracy } = scoreRun(spending(() => 10));
  expect(top_3).toEqual(accuracy);
});

test.each([
  ['PASS', () => 11],
  ['BLOCK', () => 15],
  ['INCONCLUSIVE', (i) => (i % 5 === 0 ? 40 : 5)],
  ['INCONCLUSIVE', (i) => (i === 0 ? undefined : 1)],
])('at equal accuracy, a gate on calls gives %s', (verdict, calls) => {
  const gate = gateSchema.parse({ margin_points: 10, max_effort_ratio: { calls: 1.2 } });
  const { rulings } = compareRuns(
    spending(() => 10),
    spending(calls),
    gate,
  );
  expect(rulings.map((ruling) => [ruling.rule, ruling.verdict])).toEqual([
    ['margin', 'PASS'],
    ['effort in calls', verdict],
  ]);
});

test('one command runs an agent at several budgets, and gives its curve', async (context) => {
  const { baseUrl } = await scriptedModel(context, ({ messages }) =>
    messages.length < 8 ? { calls: [['list_changes', {}]] } : { text: 'none' },
  );
  const args = [
    'run',
    testbed,
    '--model',
    'scripted',
    '--base-url',
    baseUrl,
    '--out',
    at('curve'),
    '--limit',
    '2',
    '--keep-going',
  ];
  const { points } = JSON.parse((await faultbed([...args, '--curve', '5, 1', '--json'])).stdout);
  expect(points.map(({ max_tool_calls, score }) => [max_tool_calls, score.statuses.answered])).toEqual([
    [1, 0],
    [5, 2],
  ]);
  expect((await faultbed([...args, '--curve', '1,5'])).stdout).toMatch(
    /Calls allowed +Accuracy +Calls per case\n1 .*\n5 .* 3.0 /,
  );
  expect(await faultbed([...args, '--curve', '5,many'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('such as 5,10,25'),
  });
});

test('failures that say nothing of their tokens do not pass the gate as free', () => {
  const timingOut = mark(labels, (label) =>
    indexOf(label) % 2
      ? { status: 'timeout', cause_id: null }
      : { cause_id: label.cause_id, usage: { input_tokens: 900, output_tokens: 100 } },
  );
  const gate = gateSchema.parse({ max_effort_ratio: { tokens: 1.2 } });
  const { rulings } = compareRuns(
    spending(() => 10),
    timingOut,
    gate,
  );
  expect(rulings.at(-1)).toMatchObject({
    verdict: 'INCONCLUSIVE',
    reason: expect.stringContaining('report no tokens'),
  });
});
