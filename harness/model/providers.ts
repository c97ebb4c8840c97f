import type { MODEL_SERVER } from '../../contract/options/agent.js';

export type Provider = (typeof MODEL_SERVER.provider.type)[number];
export type ReasoningEffort = (typeof MODEL_SERVER.reasoningEffort.type)[number];

interface Defaults {
  /** Absent where it depends on the account. */
  baseUrl?: string;
  apiKeyEnv: string;
  /** The path to add to a bare host, which is how the provider's own clients take an address. */
  root?: string;
}

const OPENAI = { baseUrl: 'https://api.openai.com/v1', apiKeyEnv: 'OPENAI_API_KEY' };

export const PROVIDERS: Record<Provider, Defaults> = {
  anthropic: { baseUrl: 'https://api.anthropic.com/v1', apiKeyEnv: 'ANTHROPIC_API_KEY', root: '/v1' },
  openai: OPENAI,
  'openai-responses': OPENAI,
  google: { baseUrl: 'https://generativelanguage.googleapis.com/v1beta', apiKeyEnv: 'GEMINI_API_KEY', root: '/v1beta' },
  azure: { apiKeyEnv: 'AZURE_OPENAI_API_KEY', root: '/openai/v1' },
  bedrock: { apiKeyEnv: 'AWS_BEARER_TOKEN_BEDROCK' },
  openrouter: { baseUrl: 'https://openrouter.ai/api/v1', apiKeyEnv: 'OPENROUTER_API_KEY', root: '/api/v1' },
};
