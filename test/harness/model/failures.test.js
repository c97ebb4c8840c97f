import { expect, test } from 'vitest';
import { readRun } from '../../../contract/run.js';
import { endpointOf } from '../../../harness/model/endpoint.js';
import { explainFailure } from '../../../harness/model/explain-failure.js';
import { retryInfrastructure } from '../../../harness/running/retry.js';
import { EVERY_PROVIDER, providerTrials, scriptedProvider } from '../../fixtures/providers.js';

const { attemptAt, runWith, newOut } = providerTrials();
const LOOK = { calls: [['describe_case']] };
const SUBMIT = { calls: [['submit', { cause_id: 'none' }]] };
const NO_RETRIES = { protocol: { infrastructure_retries: 0 } };
const failure = (status, error) => ({ status, raw: JSON.stringify({ error }) });
const quota = (...details) => ({
  code: 429,
  status: 'RESOURCE_EXHAUSTED',
  message: 'You exceeded your current quota.',
  details,
});

test.for([
  [
    'anthropic',
    400,
    { message: 'You have reached your specified API usage limits. You will regain access on 2027-01-01.' },
  ],
  ['anthropic', 400, { message: 'You have reached your specified workspace API usage limits.' }],
  ['anthropic', 429, { message: 'Paused.', details: { error_code: 'enforced_spend_limit_reached' } }],
  ['openai-responses', 429, { message: 'Over.', code: 'project_spend_limit_exceeded' }],
  ['openai-responses', 429, { message: 'Empty.', code: 'credit_balance_exhausted' }],
  ['google', 429, { code: 429, message: 'Your project has exceeded its monthly spending cap.' }],
  ['google', 429, quota({ violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel-FreeTier' }] })],
  ['openrouter', 403, { code: 403, message: 'Key limit exceeded' }],
  ['openrouter', 200, { code: 402, message: 'Top up.' }],
  ['openai', 400, { type: 'budget_exceeded', message: 'Budget has been exceeded!' }],
])('at %s, a %d of %j stops the run, which then resumes', async ([provider, status, error], context) => {
  const { options, requests } = await scriptedProvider(context, provider, [SUBMIT, failure(status, error), SUBMIT]);
  const given = { ...options, limit: 3, workers: 1, out: newOut() };
  const stopped = await runWith(given).catch((thrown) => thrown);
  expect(stopped.message).toContain(error.message);
  expect(stopped).toMatchObject({ name: 'InputError', message: expect.stringContaining('will resume') });
  expect([requests.length, readRun(given.out).results.length]).toEqual([2, 1]);
  expect((await runWith(given)).summary.statuses).toEqual({ answered: 3 });
});

test.for([
  ['openai', '[{"error": {"code": 400, "message": "The reason."}}]'],
  ['openai', '{"detail": [{"msg": "The reason."}]}'],
  ['azure', '<html>\nThe reason.\n</html>'],
  ['bedrock', '{"Message": "The reason."}'],
  ['openrouter', '{"error": {"code": 400, "message": "Provider returned error", "metadata": {"raw": "The reason."}}}'],
])('at %s, a first request refused with %s stops the run with the reason', async ([provider, raw], context) => {
  await expect(attemptAt(context, provider, [{ status: 400, raw }])).rejects.toThrow(/answered 400: .*The reason\./);
});

test.for([
  [[LOOK], {}],
  [[], { keepGoing: true }],
])('any other refusal that is not understood is a gap, with no retry', async ([before, options], context) => {
  const { result, retries } = await attemptAt(
    context,
    'openai',
    [...before, { status: 400, message: 'New.' }],
    options,
  );
  expect([result.status, result.error, retries]).toEqual(['infrastructure', expect.stringContaining('New.'), []]);
});

test.for([
  ['anthropic', { reasoning: 'Hmm', finish: 'max_tokens' }, 'limit', '--max-reply-tokens'],
  ['anthropic', { text: 'So the', finish: 'model_context_window_exceeded' }, 'limit', 'context is full'],
  ['bedrock', { text: 'So the', finish: 'model_context_window_exceeded' }, 'limit', 'context is full'],
  ['openai', { text: 'So the', finish: 'length' }, 'limit', 'cut the reply'],
  ['openai-responses', { finish: 'max_output_tokens' }, 'limit', 'cut the reply'],
  ['google', { finish: 'MAX_TOKENS' }, 'limit', 'cut the reply'],
  ['google', failure(400, { message: 'The input token count (9) exceeds the maximum' }), 'limit', 'token count'],
  ['bedrock', { status: 400, raw: '{"message": "Input is too long for requested model."}' }, 'limit', 'too long'],
  [
    'anthropic',
    { finish: 'refusal', stop_details: { type: 'refusal', category: 'cyber', explanation: 'Why.' } },
    'absent',
    'cyber). Why.',
  ],
  ['openai-responses', { refusal: 'I will not.' }, 'absent', 'refused. I will not.'],
  ['openai', { message: { refusal: 'I will not.' } }, 'absent', 'refused. I will not.'],
  ['google', { raw: '{"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}' }, 'absent', 'PROHIBITED_CONTENT'],
  ['azure', failure(400, { code: 'content_filter', message: 'Filtered.' }), 'absent', 'Filtered.'],
  ['openrouter', failure(403, { code: 403, message: 'Your input was flagged.' }), 'absent', 'flagged'],
  ['google', { finish: 'MALFORMED_FUNCTION_CALL' }, 'invalid', 'MALFORMED_FUNCTION_CALL'],
  ['openrouter', { text: 'So the', finish: 'error' }, 'infrastructure', 'broke off'],
  ['openrouter', failure(200, { code: 502, message: 'Upstream is down.' }), 'infrastructure', 'Upstream is down.'],
  ['azure', failure(200, { code: 'server_error', message: 'Ours.' }), 'infrastructure', 'Ours.'],
  ['bedrock', { status: 429, raw: '{"message": "Too many tokens, please wait."}' }, 'infrastructure', 'wait'],
])('at %s, %j ends as %s and says why', async ([provider, step, status, why], context) => {
  const { result } = await attemptAt(context, provider, [step], NO_RETRIES);
  expect(result).toMatchObject({ status, error: expect.stringContaining(why) });
});

test('an answer that was whole before the cut stands', async (context) => {
  const { result } = await attemptAt(context, 'openai', [{ text: 'So:\nnone', finish: 'length' }]);
  expect(result.cause_id).toBe('none');
});

/** The waits that a reply would bring, found without waiting for them. */
async function waitsAfter(error, headers) {
  const reply = { status: 429, headers: new Headers(headers), text: JSON.stringify({ error }) };
  const thrown = explainFailure(new Error(), reply, endpointOf({ model: 'small' }), '');
  const waits = [];
  const rule = { retries: 4, signal: AbortSignal.abort(), onWait: (_, ms) => waits.push(ms) };
  await expect(retryInfrastructure(() => Promise.reject(thrown), rule)).rejects.toThrow('aborted');
  return waits;
}

test.for([
  [quota({ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '45s' }), {}, 45_000],
  [{ message: 'Please try again in 1m20.5s.' }, {}, 80_500],
  [{ message: 'Please retry after 9 seconds.' }, {}, 9000],
  [{ message: 'Slow down.' }, { 'retry-after-ms': '2500' }, 2500],
])('the wait stated in %j %j is honoured', async ([error, headers, ms]) => {
  expect(await waitsAfter(error, headers)).toEqual([ms]);
});

test('a rate limit that states no wait is first given at least five seconds, not one', async () => {
  expect((await waitsAfter({ message: 'Slow down.' }))[0]).toBeGreaterThanOrEqual(5000);
});

test.for(EVERY_PROVIDER)('at %s, reasoning counts towards the limit on output', async (provider, context) => {
  const protocol = { max_output_bytes: 1000 };
  const { result, transcript } = await attemptAt(context, provider, [{ reasoning: 'x'.repeat(1001), text: 'none' }], {
    protocol,
  });
  expect(result).toMatchObject({ status: 'limit', usage: { input_tokens: 100 } });
  expect(JSON.stringify(transcript)).not.toContain('xxx');
});

test.for([
  [200, 'limit'],
  [500, 'infrastructure'],
])('an endless reply with status %d is dropped as it comes, as %s', async ([code, status], context) => {
  const chunk = Buffer.alloc(1 << 20, 'x');
  let sentMb = 0;
  function write(response) {
    const more = () => (++sentMb < 300 ? response.write(chunk, (error) => error || more()) : response.end());
    response.writeHead(code).write('{"text": "', more);
  }
  const { result } = await attemptAt(context, 'openai', [{ write }], NO_RETRIES);
  expect(result.status).toBe(status);
  expect(sentMb).toBeLessThan(100);
});
