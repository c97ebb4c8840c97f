import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { calibrateJudge } from '../../../api/judge.js';
import { readRun } from '../../../contract/run.js';
import { apiOf, endpointOf } from '../../../harness/model/endpoint.js';
import { EVERY_PROVIDER, KEY, providerTrials, scriptedProvider } from '../../fixtures/providers.js';

const { attemptAt, attemptWith, runWith, newOut } = providerTrials();
const THINK = { reasoning: 'Hmm.', calls: [['describe_case'], ['list_changes']] };
const SUBMIT = { calls: [['submit', { cause_id: 'none' }]] };
const CACHE = { type: 'ephemeral' };
const bearer = { authorization: `Bearer ${KEY}` };
const RESPONSES = { store: false, reasoning: { effort: 'high' } };
const ADAPTIVE = { thinking: { type: 'adaptive' }, output_config: { effort: 'high' } };

const SENT = {
  anthropic: [{ 'x-api-key': KEY }, { ...ADAPTIVE, max_tokens: 128_000, cache_control: CACHE }],
  'openai-responses': [bearer, RESPONSES],
  azure: [{ 'api-key': KEY }, RESPONSES],
  google: [{ 'x-goog-api-key': KEY }, { generationConfig: { thinkingConfig: { thinkingLevel: 'high' } } }],
  bedrock: [bearer, { additionalModelRequestFields: ADAPTIVE, inferenceConfig: { maxTokens: 32_000 } }],
  openrouter: [bearer, { reasoning: { effort: 'high' }, cache_control: CACHE }],
  openai: [bearer, { reasoning_effort: 'high' }],
};

test.for(EVERY_PROVIDER)('%s gets its key, the effort, and its reasoning back each turn', async (provider, context) => {
  const made = await attemptAt(context, provider, [THINK, { ...THINK, reasoning: 'Aha.' }, SUBMIT], {
    reasoningEffort: 'high',
  });
  expect(made.result).toMatchObject({ status: 'answered', usage: { input_tokens: 300, output_tokens: 30 } });
  expect(made.transcript).toContainEqual(expect.objectContaining({ type: 'note', text: 'Hmm.' }));
  const [headers, body] = SENT[provider];
  expect(made.requests).toMatchObject(Array(3).fill({ headers, body }));
  expect(readRun(made.out).record.agent.settings).toMatchObject({ provider, reasoning_effort: 'high' });
});

test('the Responses API leaves optional arguments optional, and keeps reasoning with no effort given', async (context) => {
  const { requests, result } = await attemptAt(context, 'openai-responses', [THINK, SUBMIT]);
  expect(result.status).toBe('answered');
  expect(new Set(requests[0].body.tools.map(({ strict }) => strict))).toEqual(new Set([false]));
});

test("Gemini's thought signature survives a compatible server too", async (context) => {
  const { origin, options } = await scriptedProvider(context, 'openai', [THINK, SUBMIT]);
  expect((await attemptWith({ ...options, baseUrl: `${origin}/v1beta/openai` })).result.status).toBe('answered');
});

test('reasoning goes back in the field that it came in, and not at all once a server refuses it', async (context) => {
  const turn = { calls: THINK.calls, message: { reasoning: 'Hmm.' } };
  const refusal = { status: 400, message: "property 'reasoning' is unsupported" };
  const { requests, result, retries } = await attemptAt(context, 'openai', [turn, refusal, turn, SUBMIT]);
  expect([result.status, retries]).toEqual(['answered', []]);
  const fields = requests.map(({ body }) => JSON.stringify(body.messages).match(/"reasoning\w*":/g));
  expect(fields).toEqual([null, ['"reasoning":'], null, null]);
});

test('Bedrock signs with AWS keys where it has no key of its own, and caches up to the last turn', async (context) => {
  const aws = { AWS_ACCESS_KEY_ID: 'MADEUP', AWS_SECRET_ACCESS_KEY: KEY, AWS_REGION: 'eu-west-1' };
  for (const [name, value] of Object.entries({ ...aws, AWS_SESSION_TOKEN: '', AWS_BEARER_TOKEN_BEDROCK: '' })) {
    vi.stubEnv(name, value);
  }
  const { requests } = await attemptAt(context, 'bedrock', [THINK, SUBMIT], { apiKeyEnv: undefined });
  expect(requests[1].headers.authorization).toMatch(/^AWS4-HMAC-SHA256 Credential=MADEUP\/\d+\/eu-west-1\/bedrock\//);
  expect(requests[1].body.messages.map(({ content }) => 'cachePoint' in content.at(-1))).toEqual([false, false, true]);
});

test.for([
  [{ model: 'gpt-6-sol' }, 'openai-responses', 'https://api.openai.com/v1', 'OPENAI_API_KEY'],
  [{ model: 'gemini-3.8-flash' }, 'google', 'https://generativelanguage.googleapis.com/v1beta', 'GEMINI_API_KEY'],
  [{ model: 'qwen/qwen3' }, 'openrouter', 'https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'],
  [
    { model: 'x', baseUrl: 'https://openrouter.ai/api/v1' },
    'openrouter',
    'https://openrouter.ai/api/v1',
    'OPENAI_API_KEY',
  ],
  [
    { model: 'eu.anthropic.claude-opus-5' },
    'bedrock',
    'https://bedrock-runtime.eu-west-1.amazonaws.com',
    'AWS_BEARER_TOKEN_BEDROCK',
  ],
  [
    { model: 'gemini-3', baseUrl: 'http://localhost:4000' },
    'chat-completions',
    'http://localhost:4000',
    'OPENAI_API_KEY',
  ],
])('%j is spoken to as %s', ([choice, ...expected]) => {
  vi.stubEnv('AWS_REGION', 'eu-west-1');
  vi.stubEnv('OPENROUTER_API_KEY', '');
  const endpoint = endpointOf(choice);
  expect([apiOf(endpoint), endpoint.baseUrl, endpoint.apiKeyEnv]).toEqual(expected);
});

test.for([
  ['anthropic', 'claude-sonnet-5-5', 0, null],
  ['anthropic', 'claude-haiku-4-5', 1.5, 1],
  ['openai-responses', 'gpt-6-sol', 0, null],
  ['google', 'gemini-3.8-flash', 0, 0],
  ['bedrock', 'amazon.nova-pro-v1:0', 0.5, 0.5],
])('at %s, %s given a temperature of %d is recorded with %s', async ([provider, model, temperature, sent], context) => {
  const { requests, out, notices } = await attemptAt(context, provider, [SUBMIT], { model, temperature });
  expect(/"temperature":([\d.]+)/.exec(JSON.stringify(requests[0].body))?.[1] ?? 'null').toBe(`${sent}`);
  const { settings } = readRun(out).record.agent;
  const changed = sent !== temperature;
  expect([settings.temperature, settings.asked_for]).toEqual([sent, changed ? { temperature } : undefined]);
  expect(notices).toEqual(changed ? [expect.stringContaining('does not take a temperature')] : []);
});

test('a judge is recorded with its effort, and with the temperature that was sent', async (context) => {
  const { options, requests } = await scriptedProvider(context, 'anthropic', [{ text: 'No.' }]);
  const { judge } = await calibrateJudge({ ...options, temperature: 0, reasoningEffort: 'low' });
  expect(judge).toMatchObject({ temperature: null, temperature_asked: 0, reasoning_effort: 'low' });
  expect(requests[0].body.output_config).toEqual({ effort: 'low' });
});

test.for([
  ['anthropic', 'none', 'takes low, medium, high, xhigh, max, not none'],
  ['openai-responses', 'minimal', 'not minimal'],
  ['openai', 'hihg', 'Did you mean "high"'],
])('at %s, an effort of %s is refused before any request', async ([provider, reasoningEffort, message], context) => {
  const { options, requests } = await scriptedProvider(context, provider, [SUBMIT]);
  await expect(runWith({ ...options, reasoningEffort })).rejects.toThrow(message);
  expect(requests).toEqual([]);
});

test('a run that recorded its settings as they were given resumes, but not with others', async (context) => {
  const { options } = await scriptedProvider(context, 'anthropic', [SUBMIT]);
  const given = { ...options, temperature: 0, inputPrice: 2, outputPrice: 10, limit: 2, workers: 1, out: newOut() };
  const { record } = await runWith({ ...given, budgetTokens: 1 });
  const { provider, base_url } = record.agent.settings;
  const usd_per_million_tokens = { input: 2, output: 10, cached: 2 };
  const path = join(given.out, 'run.json');
  const stored = JSON.parse(readFileSync(path, 'utf8'));
  stored.agent.settings = { provider, base_url, temperature: 0, max_reply_tokens: null, usd_per_million_tokens };
  writeFileSync(path, JSON.stringify(stored));
  await expect(runWith({ ...given, temperature: 1 })).rejects.toThrow('temperature was 0 and is now 1');
  await expect(runWith({ ...given, reasoningEffort: 'low' })).rejects.toThrow('reasoning_effort');
  await expect(runWith({ ...given, inputPrice: 3 })).rejects.toThrow('usd_per_million_tokens');
  expect((await runWith(given)).summary).toMatchObject({ executed: 1, complete: true });
});
