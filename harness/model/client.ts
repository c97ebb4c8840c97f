import { generateText, type LanguageModel } from 'ai';
import { Agent, fetch as undiciFetch } from 'undici';
import { retryInfrastructure } from '../running/retry.js';
import { apiKeyOf, type Endpoint, endpointOf, type ModelChoice, PROVIDERS } from './endpoint.js';
import { explainFailure } from './explain-failure.js';

/** Node's own fetch gives up on a reply after five minutes, which a slow or thoughtful model can exceed. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
const patientFetch = ((url: string, init: object) => undiciFetch(url, { ...init, dispatcher })) as typeof fetch;

/** OpenAI's reasoning models refuse `max_tokens`, while many compatible servers know nothing else. */
function forOpenAi({ max_tokens, ...body }: Record<string, unknown>): Record<string, unknown> {
  return { ...body, max_completion_tokens: max_tokens };
}

async function languageModel(endpoint: Endpoint): Promise<LanguageModel> {
  const settings = { baseURL: endpoint.baseUrl, apiKey: apiKeyOf(endpoint), fetch: patientFetch };
  if (endpoint.provider === 'anthropic') {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return createAnthropic({ ...settings, apiKey: settings.apiKey ?? '' })(endpoint.model);
  }
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const transformRequestBody = endpoint.baseUrl === PROVIDERS.openai.baseUrl ? forOpenAi : undefined;
  return createOpenAICompatible({ ...settings, name: 'server', transformRequestBody })(endpoint.model);
}

type Request = Parameters<typeof generateText>[0];
export type ModelRequest = Pick<
  Request,
  'system' | 'tools' | 'temperature' | 'maxOutputTokens' | 'providerOptions' | 'abortSignal'
> & { messages: NonNullable<Request['messages']> };
export type ModelReply = Awaited<ReturnType<typeof generateText>>;

/** One request, with no retry. It fails with an `AttemptFailure`, or an `InputError` if no request can succeed. */
export async function requestModel(endpoint: Endpoint, request: ModelRequest): Promise<ModelReply> {
  const model = await languageModel(endpoint);
  // The SDK would print its warnings on standard output, where results go.
  globalThis.AI_SDK_LOG_WARNINGS ??= false;
  try {
    return await generateText({ ...request, model, maxRetries: 0 });
  } catch (error) {
    request.abortSignal?.throwIfAborted();
    throw explainFailure(error, endpoint);
  }
}

export interface Question extends Pick<ModelRequest, 'system' | 'temperature' | 'maxOutputTokens'> {
  prompt: string;
  signal?: AbortSignal | undefined;
}

const QUESTION_RETRIES = 4;
const QUESTION_TIMEOUT_MS = 600_000;

/** Asks one question outside any run, retrying infrastructure failures. */
export function askModel(choice: ModelChoice, { prompt, signal, ...settings }: Question): Promise<ModelReply> {
  const endpoint = endpointOf(choice);
  const ask = () =>
    requestModel(endpoint, {
      ...settings,
      messages: [{ role: 'user', content: prompt }],
      abortSignal: AbortSignal.any([AbortSignal.timeout(QUESTION_TIMEOUT_MS), ...(signal ? [signal] : [])]),
    });
  return retryInfrastructure(ask, { retries: QUESTION_RETRIES, signal });
}
