import { calcPrice, findProvider } from '@pydantic/genai-prices';
import type { Endpoint } from './endpoint.js';
import type { Tokens } from './tokens.js';

export interface Price {
  usd: number;
  /** Why it may be wrong. */
  guess?: string | undefined;
}

/** Only their makers serve these, so a gateway probably passes on the maker's price. Others may be running for free. */
export const CLOSED_MODEL = /claude-|gpt-\d|gemini-|^o\d/;
/** A region, a maker, a date or a revision does not make another model. */
const family = (id: string) =>
  id
    .toLowerCase()
    .replace(/^(.*\/|([a-z-]+\.)+(?=[a-z]))/, '')
    .replace(/(-\d{8}|-\d{4}-\d\d-\d\d|-latest)?(-v\d(:\d)?)?$/, '')
    .replaceAll('.', '-');

/** What a request costs by the list that is installed, with its tiers and its prices for the cache. */
export function listPrice(tokens: Tokens, { baseUrl, model }: Pick<Endpoint, 'baseUrl' | 'model'>): Price | undefined {
  const provider = findProvider({ providerApiUrl: baseUrl });
  if (!provider && !CLOSED_MODEL.test(model)) return undefined;
  const usage = {
    input_tokens: tokens.input,
    cache_read_tokens: tokens.cacheRead,
    cache_write_tokens: tokens.cacheWritten,
    output_tokens: tokens.output,
  };
  const found = calcPrice(usage, provider ? model : model.replace(/^.*\//, ''), { providerId: provider?.id });
  if (!found) return undefined;
  const exact = provider && family(found.model.id) === family(model);
  const guess = exact ? undefined : `it is priced as ${found.model.id} is at ${found.provider.name}.`;
  return { usd: found.total_price, guess };
}
