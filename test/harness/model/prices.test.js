import { findProvider } from '@pydantic/genai-prices';
import { expect, test } from 'vitest';
import { score } from '../../../api/score.js';
import { runText } from '../../../cli/text/run.js';
import { listPrice } from '../../../harness/model/price-list.js';
import { providerTrials, scriptedProvider } from '../../fixtures/providers.js';

const { attemptAt, runWith } = providerTrials();
const answer = (usage) => [{ text: 'none', usage }];
const MILLION = { inputPrice: 1e6, outputPrice: 0 };
const TOKENS = { input: 4000, cacheRead: 2000, cacheWritten: 1000, output: 100 };

test.for([
  ['google', { promptTokenCount: 1000, candidatesTokenCount: 20, thoughtsTokenCount: 2000, totalTokenCount: 3020 }],
  ['openai', { prompt_tokens: 1000, completion_tokens: 20, total_tokens: 3020 }],
  [
    'openai',
    {
      prompt_tokens: 1000,
      completion_tokens: 2020,
      total_tokens: 3020,
      completion_tokens_details: { reasoning_tokens: 2000 },
    },
  ],
])('at %s, thinking is counted once in %j', async ([provider, usage], context) => {
  const { result } = await attemptAt(context, provider, answer(usage));
  expect(result.usage).toMatchObject({ input_tokens: 1000, output_tokens: 2020 });
});

test.for([
  ['openai-responses', { input_tokens_details: { cached_tokens: 20, cache_write_tokens: 40 } }],
  ['bedrock', { inputTokens: 40, cacheReadInputTokens: 20, cacheWriteInputTokens: 40 }],
  ['openrouter', { prompt_tokens_details: { cached_tokens: 20, cache_write_tokens: 40 } }],
  ['openai', { prompt_tokens_details: { cached_tokens: 20, cache_write_tokens: 40 } }],
  ['openai', { cache_read_input_tokens: 20, cache_creation_input_tokens: 40 }],
])('at %s, writes to the cache are priced apart in %j', async ([provider, usage], context) => {
  const { result } = await attemptAt(context, provider, answer(usage), { ...MILLION, cachedPrice: 0.5e6 });
  expect(result.usage.cost_usd).toBeCloseTo(40 + 20 * 0.5 + 40 * 1.25);
});

test.for([
  ['gemini-3.8-flash', 10],
  ['claude-unlisted', 10],
  ['small', 100],
])(
  'with no --cached-price, 100 cached tokens of %s cost as %d do, marked as a guess',
  async ([model, usd], context) => {
    const usage = { prompt_tokens_details: { cached_tokens: 100 } };
    const { result } = await attemptAt(context, 'openai', answer(usage), { ...MILLION, model });
    expect(result).toMatchObject({
      usage: { cost_usd: expect.closeTo(usd) },
      cost_guess: expect.stringContaining('--cached-price'),
    });
  },
);

test("at a provider's own address, the list prices each kind of token, and that is no guess", () => {
  const { prices } = findProvider({ providerId: 'anthropic' }).models.find(({ id }) => id === 'claude-haiku-4-5');
  const { input_mtok, cache_read_mtok, cache_write_mtok, output_mtok } = prices;
  const usd = (1000 * input_mtok + 2000 * cache_read_mtok + 1000 * cache_write_mtok + 100 * output_mtok) / 1e6;
  const price = listPrice(TOKENS, { baseUrl: 'https://api.anthropic.com/v1', model: 'claude-haiku-4-5-20251001' });
  expect(price).toEqual({ usd: expect.closeTo(usd, 9), guess: undefined });
});

test.for([
  ['https://api.openai.com/v1', 'gpt-6-sol', 'known'],
  ['https://generativelanguage.googleapis.com/v1beta', 'gemini-3.8-flash', 'known'],
  ['https://bedrock-runtime.us-east-1.amazonaws.com', 'global.anthropic.claude-sonnet-4-6', 'known'],
  ['https://name.openai.azure.com/openai/v1', 'gpt-5.5', 'known'],
  ['https://api.anthropic.com/v1', 'claude-sonnet-5-5', 'known'],
  ['http://localhost:4000', 'openai/gpt-6-sol', 'guessed'],
  ['http://localhost:11434/v1', 'deepseek-chat', 'unknown'],
  ['https://api.anthropic.com/v1', 'claude-unlisted', 'unknown'],
])('at %s, the price of %s is %s', ([baseUrl, model, expected]) => {
  const price = listPrice(TOKENS, { baseUrl, model });
  expect(price ? (price.guess ? 'guessed' : 'known') : 'unknown').toBe(expected);
});

test('a listed model needs no prices for a budget, and a guess is called one wherever it is shown', async (context) => {
  const { options } = await scriptedProvider(context, 'anthropic', answer());
  const notices = [];
  const { summary, dir } = await runWith({
    ...options,
    budgetUsd: 1e-6,
    workers: 1,
    onNotice: (text) => notices.push(text),
  });
  expect(summary.finished).toBe(1);
  const why = 'it is priced as claude-sonnet-5-5 is at Anthropic.';
  expect(runText(summary)).toContain(`That is a guess: ${why}`);
  expect(notices).toEqual([expect.stringContaining(why)]);
  expect((await score({ run: dir })).cost).toMatchObject({ total_usd: summary.cost_usd, guess: why });
});

test.for([
  [{ cost: 0.25, cost_details: { upstream_inference_cost: 0.25 } }, 0.25],
  [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, 5.25],
])("OpenRouter's own charge is taken from %j", async ([usage, usd], context) => {
  const { result } = await attemptAt(context, 'openrouter', answer(usage), { model: 'maker/unlisted', budgetUsd: 9 });
  expect([result.usage.cost_usd, result.cost_guess]).toEqual([usd, undefined]);
});

test.for([null, { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 }])(
  'with a usage of %j, a budget warns and counts a guess, which fails no attempt',
  async (usage, context) => {
    const { options } = await scriptedProvider(context, 'openai', answer(usage));
    const notices = [];
    const limits = { budgetTokens: 100, protocol: { max_tokens: 10 }, workers: 1 };
    const { summary, results } = await runWith({ ...options, ...limits, onNotice: (text) => notices.push(text) });
    expect(summary.statuses).toEqual({ answered: 1 });
    expect(results[0].usage).toEqual({ tool_calls: 0 });
    expect(notices).toEqual([expect.stringContaining('the server reported no usage')]);
  },
);

test('a request that times out is counted, as a guess', async (context) => {
  const { result, other_usage } = await attemptAt(context, 'openai', ['hang'], {
    ...MILLION,
    protocol: { timeout_s: 0.2 },
  });
  expect(result).toMatchObject({ status: 'timeout', cost_guess: expect.stringContaining('cut off') });
  expect(other_usage.cost_usd).toBeGreaterThan(100);
});

test('a reply that broke off is paid for by the run, and not charged to the attempt', async (context) => {
  const { options } = await scriptedProvider(context, 'openrouter', [
    { finish: 'error', usage: { cost: 2 } },
    ...answer({ cost: 1 }),
  ]);
  const { summary, results } = await runWith({ ...options, limit: 1 });
  expect([summary.cost_usd, results[0].usage.cost_usd]).toEqual([3, 1]);
});
