import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import type { Api } from './api.js';
import { thinksAdaptively } from './claude.js';

/** Room to think, and within every Claude's cap since version 4. Bedrock holds the whole of it against the quota. */
const CLAUDE_REPLY_TOKENS = 32_000;
const CACHE_POINT = { bedrock: { cachePoint: { type: 'default' } } };

export const api: Api = ({ model, server, effort, continues, messages }) => {
  const { AWS_REGION, AWS_DEFAULT_REGION } = process.env;
  const named = /bedrock-runtime(?:-fips)?\.([a-z\d-]+)\./.exec(server.baseURL)?.[1];
  const region = named ?? (AWS_REGION || AWS_DEFAULT_REGION || 'us-east-1');
  // Models that cannot cache refuse a cache point.
  const recentClaude = /claude-[a-z]+-\d/.test(model);
  const type = thinksAdaptively(model) ? 'adaptive' : model.includes('nova') ? 'enabled' : undefined;
  const cached = recentClaude && continues ? messages.at(-1) : undefined;
  return {
    model: createAmazonBedrock({ ...server, region })(model),
    maxOutputTokens: recentClaude ? CLAUDE_REPLY_TOKENS : undefined,
    providerOptions: effort && { bedrock: { reasoningConfig: { type, maxReasoningEffort: effort } } },
    messages: messages.map((message) => (message === cached ? { ...message, providerOptions: CACHE_POINT } : message)),
  };
};
