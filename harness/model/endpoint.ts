import { InputError, unknownName } from '../../contract/errors.js';
import type { MODEL_SERVER, WAYS_IN } from '../../contract/options/agent.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import { PROVIDERS, type Provider } from './providers.js';

export interface ModelChoice extends OptionsOf<typeof MODEL_SERVER>, Pick<OptionsOf<typeof WAYS_IN>, 'model'> {}

/** Where a model is served. It names the key's variable and never holds the key, so it can be saved and sent. */
export interface Endpoint {
  model: string;
  provider: Provider;
  baseUrl: string;
  apiKeyEnv: string;
  needsKey: boolean;
}

export function endpointOf({ model = '', ...choice }: ModelChoice): Endpoint {
  if (model.trim() === '') throw new InputError("--model needs a model's id.");
  if (!/^[A-Za-z_]\w*$/.test(choice.apiKeyEnv ?? 'unset')) {
    throw new InputError('--api-key-env takes the name of an environment variable, not the key itself.');
  }
  const provider = choice.provider ?? usualProvider(model, choice.baseUrl);
  if (!Object.hasOwn(PROVIDERS, provider)) {
    throw new InputError(`--provider: ${unknownName('provider', provider, Object.keys(PROVIDERS))}`);
  }
  const baseUrl = checkedUrl(choice.baseUrl ?? ownAddress(provider), provider);
  return {
    model,
    provider,
    baseUrl,
    apiKeyEnv: choice.apiKeyEnv ?? usualKeyVariable(provider, baseUrl),
    needsKey: choice.baseUrl === undefined || choice.apiKeyEnv !== undefined || provider === 'bedrock',
  };
}

/** The API to speak. `openai` is any compatible server, but two of those work fully only through their own package. */
export function apiOf({ provider, baseUrl }: Endpoint): Exclude<Provider, 'openai'> | 'chat-completions' {
  if (provider !== 'openai') return provider;
  const { hostname } = new URL(baseUrl);
  if (/(^|\.)api\.openai\.com$/.test(hostname)) return 'openai-responses';
  return /(^|\.)openrouter\.ai$/.test(hostname) ? 'openrouter' : 'chat-completions';
}

function usualProvider(model: string, baseUrl: string | undefined): Provider {
  if (model.startsWith('claude')) return 'anthropic';
  // Local servers and gateways speak Chat Completions, whatever they call their models.
  if (baseUrl !== undefined) return 'openai';
  if (model.startsWith('gemini')) return 'google';
  if (/^(arn:aws|([a-z-]+\.)?(anthropic|amazon)\.)/.test(model)) return 'bedrock';
  return model.includes('/') ? 'openrouter' : 'openai';
}

function ownAddress(provider: Provider): string {
  const region = process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION;
  if (provider === 'bedrock') {
    if (region) return `https://bedrock-runtime.${region}.amazonaws.com`;
    throw new InputError('Bedrock needs a region. Export AWS_REGION, or give --base-url.');
  }
  const { baseUrl } = PROVIDERS[provider];
  if (baseUrl) return baseUrl;
  throw new InputError("Azure needs your resource's address, such as --base-url https://NAME.openai.azure.com");
}

/** At a provider's own host, its own key is the one to send, if that is set. */
function usualKeyVariable(provider: Provider, baseUrl: string): string {
  const { origin } = new URL(baseUrl);
  const owner = Object.values(PROVIDERS).find((known) => known.baseUrl?.startsWith(`${origin}/`));
  return owner && process.env[owner.apiKeyEnv] ? owner.apiKeyEnv : PROVIDERS[provider].apiKeyEnv;
}

function checkedUrl(text: string, provider: Provider): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.username || url?.password || url?.search) {
    throw new InputError('--base-url is saved with the run, so it cannot hold a login or a query. Use --api-key-env.');
  }
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(`--base-url: ${JSON.stringify(text)} is not an address such as http://localhost:8080/v1.`);
  }
  if (url.pathname === '/') url.pathname = PROVIDERS[provider].root ?? '/';
  return url.href.replace(/\/+$/, '');
}

export function apiKeyOf({ provider, apiKeyEnv, needsKey }: Endpoint): string | undefined {
  const key = process.env[apiKeyEnv]?.trim();
  if (key || !needsKey) return key || undefined;
  if (provider !== 'bedrock') {
    throw new InputError(`${apiKeyEnv} is not set. Export the key, or give --base-url for a server that needs none.`);
  }
  // Without a key, requests are signed.
  if (process.env.AWS_ACCESS_KEY_ID && process.env.AWS_SECRET_ACCESS_KEY) return undefined;
  throw new InputError(
    `${apiKeyEnv} is not set, nor are AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. For a profile, first run: eval "$(aws configure export-credentials --format env)"`,
  );
}
