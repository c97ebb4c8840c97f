import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRun } from '../../../contract/run.js';
import { scriptedModel } from '../../fixtures/scripted-model.js';
import { trialRuns } from '../../fixtures/trial-runs.js';

const { at, newOut, runWith, attemptWith } = trialRuns();
const LOOK = { calls: [['describe_case']] };
/** A scripted reply has 100 input tokens, so it costs $1. */
const PRICED = { model: 'small', inputPrice: 10_000, outputPrice: 0, workers: 1 };
const NO_RETRIES = { infrastructure_retries: 0 };
const CAP = 'You have reached your specified API usage limits. You will regain access on 2027-01-01 at 00:00 UTC.';
const spentIn = (out) => JSON.parse(readFileSync(join(out, 'spent.json'), 'utf8'));
const program = (command, more) => ({ command, sandbox: 'none', workers: 1, ...more });
const declare = (cost_usd) => `echo '${JSON.stringify({ usage: { cost_usd } })}'`;

test.for([false, true])('gaps that are made again still count (stored with no total: %s)', async (old, context) => {
  let paid = 0;
  const { baseUrl } = await scriptedModel(context, ({ messages }) => {
    if (messages.length > 2) return { status: 429 };
    paid++;
    return LOOK;
  });
  const options = { ...PRICED, baseUrl, protocol: NO_RETRIES, budgetUsd: 3, retryGaps: true, out: newOut() };
  await runWith(options);
  if (old) rmSync(join(options.out, 'spent.json'));
  await runWith(options);
  expect((await runWith(options)).summary).toMatchObject({ cost_usd: 3, executed: 0 });
  expect(paid).toBe(3);
  expect((await runWith({ ...options, budgetUsd: 5 })).summary).toMatchObject({ cost_usd: 5, tokens: 550 });
  expect(paid).toBe(5);
});

test('what an attempt cost counts, though the run was stopped in the middle of it', async (context) => {
  const stop = new AbortController();
  const out = newOut();
  let storedMeanwhile;
  const { baseUrl } = await scriptedModel(context, (_, n) => {
    if (n < 2) return LOOK;
    if (n > 2) return { text: 'none' };
    storedMeanwhile = spentIn(out);
    stop.abort();
    return 'hang';
  });
  const options = { ...PRICED, baseUrl, limit: 1, out };
  await expect(runWith({ ...options, signal: stop.signal })).rejects.toThrow();
  expect(storedMeanwhile.cost_usd).toBe(2);
  const { summary, results } = await runWith(options);
  expect([summary.cost_usd, results[0].usage.cost_usd]).toEqual([3, 1]);
});

test.for([
  ['crashed', `echo '{"cause_id": "none", "usage": {"cost_usd": 2}}'; exit 1`, {}],
  ['crashed', `${declare(1)}; ${declare(2)}; echo Traceback; exit 1`, {}],
  ['infrastructure', `${declare(2)}; exit 75`, NO_RETRIES],
  ['answered', `${declare(2)}; echo '{"id": "msg_1", "usage": {"cost_usd": 9}}'; echo none`, {}],
])('a command that ends as %s keeps its cost: %s', async ([status, command, protocol]) => {
  const { summary, results } = await runWith(program(command, { protocol, limit: 1 }));
  expect(results).toMatchObject([{ status, usage: { cost_usd: 2 } }]);
  expect(summary.cost_usd).toBe(2);
});

test("a command's failed try counts towards the budget, and not against its own limit", async () => {
  const command = `${declare(2)}; mkdir '${at('tried')}' && exit 75; echo none`;
  const out = newOut();
  const attempt = await attemptWith(program(command, { protocol: { max_cost_usd: 3 }, out }));
  expect(attempt).toMatchObject({
    result: { status: 'answered', usage: { cost_usd: 2 } },
    other_usage: { cost_usd: 2 },
  });
  expect(spentIn(out).cost_usd).toBe(4);
});

test('the three crashes that stop a run are not scored, but were paid for', async () => {
  const out = newOut();
  await expect(runWith(program(`${declare(1)}; exit 1`, { out }))).rejects.toThrow('first three');
  expect([readRun(out).results, spentIn(out).cost_usd]).toEqual([[], 3]);
});

test("a command that meets its provider's spending cap stops the run, or with --keep-going is a gap", async () => {
  const capped = program(`echo 'API Error: 400 ${CAP}'; exit 1`, { out: newOut(), limit: 1 });
  await expect(runWith(capped)).rejects.toThrow(/usage limits.*\n.*will resume/);
  expect(readRun(capped.out).results).toEqual([]);
  expect(await attemptWith({ ...capped, keepGoing: true })).toMatchObject({
    result: { status: 'infrastructure' },
    retries: [],
  });
  expect((await attemptWith(program(`echo '${CAP}'; echo none`))).result.status).toBe('answered');
});

test.for([
  [{ budgetUsd: 5 }, '--budget cannot'],
  [{ budgetTokens: 5 }, '--budget-tokens cannot'],
])('%j warns once of an agent that reports nothing, whichever attempt shows it', async ([budget, warning]) => {
  const [notices, replies] = [[], [{ cause_id: 'none', usage: { cost_usd: 1, input_tokens: 1 } }]];
  const onNotice = (text) => notices.push(text);
  await runWith({ diagnose: () => replies.pop() ?? 'none', workers: 1, onNotice, ...budget });
  expect(notices).toEqual([expect.stringContaining(warning)]);
});
