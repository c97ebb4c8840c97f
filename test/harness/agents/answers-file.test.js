import { expect, test } from 'vitest';
import { formatSheet } from '../../../contract/sheet.js';
import { trialRuns } from '../../fixtures/trial-runs.js';

const { labels, runWith, write } = trialRuns();
const [a, b, c] = labels.filter(({ partition }) => partition === 'test').map(({ case_id }) => case_id);
const answer = (text, options) => runWith({ answers: write('answers.csv', text), ...options });

test("a spreadsheet's file is read as any agent's answers are, and a missing case is absent", async () => {
  const { summary, results } = await answer(
    `\uFEFFMy answers\r\n\r\nCase ID;Cause ID;Confidence\r\n${a.toUpperCase()}; API/Memory-Leak ;0,8\r\n;;\r\n${b};don't know;\r\n${c};;\r\n`,
  );
  expect(summary.statuses).toEqual({ answered: 1, invalid: 1, absent: 10 });
  expect(results.find(({ case_id }) => case_id === a)).toMatchObject({
    cause_id: 'api/memory-leak',
    confidence: 0.8,
    latency_ms: null,
  });
});

test('JSON Lines carry a ranking and usage', async () => {
  const row = { case_id: a, cause_id: 'none', ranked: ['none', 'web/memory-leak'], usage: { cost_usd: 0.5 } };
  const { results } = await answer(JSON.stringify(row), { cases: [a] });
  expect(results).toMatchObject([row]);
});

test.each(['none; web/memory-leak', '["none", "web/memory-leak"]', "['none', 'web/memory-leak']"])(
  'CSV carries usage, and a ranking written as %s',
  async (ranked) => {
    const text = formatSheet([
      ['case_id', 'cause_id', 'ranked', 'usage'],
      [a, 'none', ranked, '{"cost_usd": 0.5}'],
    ]);
    const { results } = await answer(text, { cases: [a] });
    expect(results).toMatchObject([{ ranked: ['none', 'web/memory-leak'], usage: { cost_usd: 0.5 } }]);
  },
);

test.each([0, 1])('repeats can be counted from %i', async (first) => {
  const text = `case_id,cause_id,repeat\n${a},none,${first}\n${a},web/memory-leak,${first + 1}\n`;
  const { results } = await answer(text, { cases: [a], protocol: { repeats: 2 } });
  expect(Object.fromEntries(results.map((result) => [result.repeat, result.cause_id]))).toEqual({
    0: 'none',
    1: 'web/memory-leak',
  });
});

test.each([
  ['an unknown case', `case_id,cause_id\n${a},none\nnobody,none`, /answers.csv:3: unknown case "nobody"/],
  ['a repeated case', `case_id,cause_id\n${a},none\n${b},none\n${a},none`, /answers.csv:4: .* on line 2/],
  ['a repeat too many', `case_id,cause_id,repeat\n${a},none,0\n${a},none,1`, /answers.csv:3: .*--repeats 2/],
  ['an id made into a number', 'case_id,cause_id\n1.23457E+15,none', /answers.csv:2: a spreadsheet/],
  ['usage that is not JSON', `case_id,cause_id,usage\n${a},none,$0.50`, /answers.csv:2: usage: must be JSON/],
  ['a misnamed column', `case_id,answer\n${a},none`, /no row has a cause_id/],
])('%s is refused, with where it is', async (_, text, message) => {
  await expect(answer(text)).rejects.toThrow(message);
});
