import { generateText, type ModelMessage } from 'ai';
import type { Api, SdkRequest } from './apis/api.js';
import { apiOf, type Endpoint } from './endpoint.js';
import type { ReasoningEffort } from './providers.js';
import { withShallowReplies } from './shallow-reply.js';

export interface ModelRequest
  extends Pick<SdkRequest, 'system' | 'tools' | 'temperature' | 'maxOutputTokens' | 'abortSignal'> {
  messages: ModelMessage[];
  reasoningEffort?: ReasoningEffort | undefined;
}
export type ModelReply = Awaited<ReturnType<typeof generateText>>;

/** Each package is large, so only the one in use is loaded. */
const APIS: Record<ReturnType<typeof apiOf>, () => Promise<{ api: Api }>> = {
  anthropic: () => import('./apis/anthropic.js'),
  azure: () => import('./apis/azure.js'),
  bedrock: () => import('./apis/bedrock.js'),
  'chat-completions': () => import('./apis/chat-completions.js'),
  google: () => import('./apis/google.js'),
  'openai-responses': () => import('./apis/openai-responses.js'),
  openrouter: () => import('./apis/openrouter.js'),
};

export async function loadApi(endpoint: Endpoint): Promise<Api> {
  return (await APIS[apiOf(endpoint)]()).api;
}

/** Hands a request to the provider's package, once. */
export async function sdkRequest(
  endpoint: Endpoint,
  { reasoningEffort: effort, ...request }: ModelRequest,
  access: { apiKey: string; fetch: typeof fetch },
): Promise<ModelReply> {
  const server = { ...access, fetch: withShallowReplies(access.fetch), baseURL: endpoint.baseUrl };
  const { messages, tools } = request;
  const own = (await loadApi(endpoint))({ model: endpoint.model, server, effort, continues: Boolean(tools), messages });
  // The SDK would print its warnings on standard output, where results go.
  globalThis.AI_SDK_LOG_WARNINGS ??= false;
  const maxOutputTokens = request.maxOutputTokens ?? own.maxOutputTokens;
  return generateText({ ...request, ...own, maxOutputTokens, maxRetries: 0 });
}
