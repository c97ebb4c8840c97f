import { InputError } from '../../contract/errors.js';
import type { MODEL_SERVER, WAYS_IN } from '../../contract/options/agent.js';
import type { OptionsOf } from '../../contract/options/declaration.js';

export interface ModelChoice extends OptionsOf<typeof MODEL_SERVER>, Pick<OptionsOf<typeof WAYS_IN>, 'model'> {}

/** Where a model is served. It names the key's variable and never holds the key, so it can be saved and sent. */
export interface Endpoint {
  model: string;
  provider: 'anthropic' | 'openai';
  baseUrl: string;
  apiKeyEnv: string;
  needsKey: boolean;
}

export const PROVIDERS = {
  anthropic: { baseUrl: 'https://api.anthropic.com/v1', apiKeyEnv: 'ANTHROPIC_API_KEY' },
  openai: { baseUrl: 'https://api.openai.com/v1', apiKeyEnv: 'OPENAI_API_KEY' },
};

export function endpointOf({ model = '', ...choice }: ModelChoice): Endpoint {
  if (model.trim() === '') throw new InputError("--model needs a model's id.");
  if (!/^[A-Za-z_]\w*$/.test(choice.apiKeyEnv ?? 'unset')) {
    throw new InputError('--api-key-env takes the name of an environment variable, not the key itself.');
  }
  const provider = choice.provider ?? (model.startsWith('claude') ? 'anthropic' : 'openai');
  return {
    model,
    provider,
    baseUrl: checkedUrl(choice.baseUrl ?? PROVIDERS[provider].baseUrl, provider),
    apiKeyEnv: choice.apiKeyEnv ?? PROVIDERS[provider].apiKeyEnv,
    needsKey: choice.baseUrl === undefined || choice.apiKeyEnv !== undefined,
  };
}

function checkedUrl(text: string, provider: Endpoint['provider']): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.username || url?.password || url?.search) {
    throw new InputError('--base-url is saved with the run, so it cannot hold a login or a query. Use --api-key-env.');
  }
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(`--base-url: ${JSON.stringify(text)} is not an address such as http://localhost:8080/v1.`);
  }
  // Anthropic's own clients take the address without its version.
  if (provider === 'anthropic' && url.pathname === '/') url.pathname = '/v1';
  return url.href.replace(/\/+$/, '');
}

export function apiKeyOf({ apiKeyEnv, needsKey }: Endpoint): string | undefined {
  const key = process.env[apiKeyEnv]?.trim();
  if (key || !needsKey) return key || undefined;
  throw new InputError(`${apiKeyEnv} is not set. Export the key, or give --base-url for a server that needs none.`);
}
