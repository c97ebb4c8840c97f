import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PROMPTS } from '../../../contract/prompts.js';
import { readRun } from '../../../contract/run.js';
import { scriptedModel } from '../../fixtures/scripted-model.js';
import { allText, trialRuns } from '../../fixtures/trial-runs.js';

const { newOut, runWith, attemptWith } = trialRuns();
const KEY = 'made-up-key-0123456789';
const SUBMIT = { calls: [['submit', { cause_id: 'api/memory-leak', confidence: 0.7 }]] };
const LOOK = { text: 'Looking.', calls: [['describe_case'], ['query_metrics', { metric: 'memory_mb' }]] };

beforeEach(() => {
  vi.stubEnv('OPENAI_API_KEY', KEY);
  vi.stubEnv('ANTHROPIC_API_KEY', KEY);
});
afterEach(() => vi.unstubAllEnvs());

async function attempt(context, script, options) {
  const { baseUrl, requests } = await scriptedModel(context, script);
  return { ...(await attemptWith({ model: 'small', baseUrl, ...options })), requests };
}

test.for(['small', 'claude-small'])('%s calls tools and submits, and all of it is recorded', async (model, context) => {
  const { result, transcript, versions, requests } = await attempt(context, [LOOK, SUBMIT], {
    model,
    inputPrice: 3,
    outputPrice: 15,
  });
  expect(result).toMatchObject({ status: 'answered', cause_id: 'api/memory-leak', confidence: 0.7 });
  expect(result.usage).toEqual({
    input_tokens: 200,
    output_tokens: 20,
    tool_calls: 2,
    cost_usd: expect.closeTo(0.0009, 9),
  });
  expect(transcript.map((event) => event.role ?? event.name)).toEqual([
    'system',
    'user',
    'assistant',
    'describe_case',
    'query_metrics',
    'submit',
  ]);
  expect(transcript[0].text).toBe(`${PROMPTS.task}\n\n${PROMPTS.tools_scaffold}`);
  expect(versions.model).toBe(`${model}-snapshot`);
  expect(JSON.stringify(requests[1].body.messages)).toContain('api api-0 memory_mb:');
  expect(requests[0]).toMatchObject(
    model === 'small'
      ? { url: '/v1/chat/completions', headers: { authorization: `Bearer ${KEY}` } }
      : { url: '/v1/messages', headers: { 'x-api-key': KEY }, body: { cache_control: { type: 'ephemeral' } } },
  );
});

test("Anthropic's cache is counted in the tokens, and priced apart", async (context) => {
  const usage = { cache_read_input_tokens: 1000, cache_creation_input_tokens: 400 };
  const prices = { inputPrice: 10, outputPrice: 0, cachedPrice: 1 };
  const { result } = await attempt(context, [{ ...SUBMIT, usage }], { model: 'claude-small', ...prices });
  expect(result.usage).toMatchObject({ input_tokens: 1500, cost_usd: expect.closeTo((1000 + 1000 + 5000) / 1e6, 9) });
});

test('the digest scaffold makes one call, with no tools', async (context) => {
  const { result, requests } = await attempt(context, [{ text: 'So:\n```json\n{"cause_id": "none"}\n```' }], {
    scaffold: 'digest',
  });
  expect(result.cause_id).toBe('none');
  expect(requests).toHaveLength(1);
  expect(requests[0].body.tools).toBeUndefined();
  expect(requests[0].body.messages[1].content).toContain('## Metrics');
});

test('each malformed call gets one reply that says what is wrong, and the model can go on', async (context) => {
  const calls = [['query_metrics', '{"metric": '], ['rank_causes'], ['submit', { cause_id: 'api' }]];
  const { result, requests } = await attempt(context, [{ calls }, SUBMIT]);
  expect(requests[1].body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content)).toEqual([
    expect.stringContaining('JSON object'),
    expect.stringContaining('unknown tool'),
    expect.stringContaining('not an allowed cause'),
  ]);
  expect(result).toMatchObject({ status: 'answered', usage: { tool_calls: 3 } });
});

test('a 429 is retried after Retry-After, from the turn that failed, and the wait is not charged', async (context) => {
  const startedAtMs = performance.now();
  const { result, retries, requests } = await attempt(context, [
    LOOK,
    { status: 429, headers: { 'retry-after': '2' } },
    SUBMIT,
  ]);
  expect(retries).toEqual([{ error: expect.stringContaining('429'), waited_ms: 2000 }]);
  expect(requests[2].atMs - requests[1].atMs).toBeGreaterThan(1900);
  expect(requests[2].body).toEqual(requests[1].body);
  expect(result.status).toBe('answered');
  expect(result.latency_ms).toBeLessThan(performance.now() - startedAtMs - 1900);
});

test.for([{ status: 503 }, 'drop', { raw: '<html>Gateway</html>' }, { raw: '{"choices": []}' }])(
  '%j is retried, and then left as a gap',
  async (step, context) => {
    const { result, requests } = await attempt(context, [step], { protocol: { infrastructure_retries: 1 } });
    expect(result.status).toBe('infrastructure');
    expect(requests).toHaveLength(2);
  },
);

test('gaps stay until they are asked for again, and too many in a row stop the run', async (context) => {
  let step = { status: 500 };
  const { baseUrl } = await scriptedModel(context, () => step);
  const options = {
    model: 'small',
    baseUrl,
    protocol: { infrastructure_retries: 0, repeats: 2 },
    workers: 1,
    out: newOut(),
  };
  await expect(runWith(options)).rejects.toThrow('20 infrastructure gaps in a row');
  step = SUBMIT;
  expect((await runWith(options)).summary).toMatchObject({
    statuses: { infrastructure: 20, answered: 4 },
    complete: false,
  });
  const { summary, results } = await runWith({ ...options, retryGaps: true });
  expect(summary).toMatchObject({ executed: 20, complete: true });
  expect(results).toHaveLength(24);
});

test.for([
  ['limit', [LOOK], { max_tool_calls: 5 }],
  ['limit', [LOOK], { max_tokens: 300 }],
  ['limit', [{ text: 'x'.repeat(99) }], { max_output_bytes: 50 }],
  ['limit', [{ status: 400, message: "This model's maximum context length is 8192 tokens." }], {}],
  ['timeout', ['hang'], { timeout_s: 0.2 }],
  ['invalid', [{ text: "I don't know." }], {}],
  ['absent', [{ text: '' }], {}],
  ['crashed', [{ status: 400, raw: '{"error": {"message": "Bad call.", "code": "tool_use_failed"}}' }], {}],
])('a model ends as %s on %j', async ([status, script, protocol], context) => {
  const { result, transcript } = await attempt(context, script, { protocol });
  expect(result).toMatchObject({ status, cause_id: null });
  expect(transcript.length).toBeGreaterThan(1);
});

test('a bad key stops the run with no result, and is not shown', async (context) => {
  const { baseUrl } = await scriptedModel(context, [{ status: 401, message: `Incorrect API key provided: ${KEY}` }]);
  const out = newOut();
  await expect(runWith({ model: 'small', baseUrl, out })).rejects.toThrow(
    /provided: \[\w+\]\nCheck the key in OPENAI_API_KEY/,
  );
  expect(readRun(out).results).toEqual([]);
});

test('a key that a server echoes reaches no saved file', async (context) => {
  const { baseUrl } = await scriptedModel(context, [
    { text: KEY, calls: [['submit', { cause_id: KEY }]] },
    { text: KEY },
  ]);
  const { dir } = await runWith({ model: 'small', baseUrl, limit: 1 });
  expect(allText(dir)).toContain('_API_KEY]');
  expect(allText(dir)).not.toContain(KEY);
});

test.for([
  [{ apiKeyEnv: 'NO_SUCH_VARIABLE' }, 'NO_SUCH_VARIABLE is not set'],
  [{ budgetUsd: 5 }, 'needs --input-price'],
  [{ inputPrice: 5 }, 'Give both'],
])('%j is refused before any request', async ([options, message], context) => {
  const { baseUrl, requests } = await scriptedModel(context, [SUBMIT]);
  await expect(runWith({ model: 'small', baseUrl, ...options })).rejects.toThrow(message);
  expect(requests).toEqual([]);
});

test('a cost that the model makes up is not recorded', async (context) => {
  const { result } = await attempt(context, [{ calls: [['submit', { cause_id: 'none', usage: { cost_usd: 0 } }]] }]);
  expect(result.usage).toEqual({ input_tokens: 100, output_tokens: 10, tool_calls: 0 });
});
