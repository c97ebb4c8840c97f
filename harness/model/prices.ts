import { InputError } from '../../contract/errors.js';
import type { MODEL_AGENT } from '../../contract/options/agent.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { Endpoint } from './endpoint.js';
import { CLOSED_MODEL, listPrice, type Price } from './price-list.js';
import type { Tokens } from './tokens.js';

/** The prices that the user gave, in USD for a million tokens, with those for the cache filled in. */
export interface Prices {
  input: number;
  output: number;
  cached: number;
  written: number;
  guessed: { cached: boolean; written: boolean };
}

/** As multiples of the input price: Anthropic's, which OpenAI and Google come close to. */
const USUAL_READ_FACTOR = 0.1;
const USUAL_WRITE_FACTOR = 1.25;
const SAMPLE: Tokens = { input: 1000, cacheRead: 0, cacheWritten: 0, output: 0 };

export function isListed(endpoint: Endpoint): boolean {
  return listPrice(SAMPLE, endpoint) !== undefined;
}

export function givenPrices(choice: OptionsOf<typeof MODEL_AGENT>, endpoint: Endpoint): Prices | undefined {
  const { inputPrice: input, outputPrice: output, cachedPrice } = choice;
  if (input === undefined && output === undefined && cachedPrice === undefined) return undefined;
  const isPrice = (price?: number): price is number => price !== undefined && Number.isFinite(price) && price >= 0;
  if (!isPrice(input) || !isPrice(output) || !isPrice(cachedPrice ?? 0)) {
    throw new InputError(
      'Give both --input-price and --output-price, as numbers of 0 or more: USD for a million tokens.',
    );
  }
  const listed = listPrice(SAMPLE, endpoint);
  const scaled = (kind: keyof Tokens, usualFactor: number) => {
    const usd = listPrice({ ...SAMPLE, [kind]: SAMPLE.input }, endpoint)?.usd ?? 0;
    return Number((input * (listed?.usd ? usd / listed.usd : usualFactor)).toPrecision(9));
  };
  const unsure = input > 0 && (!listed || listed.guess !== undefined);
  return {
    input,
    output,
    cached: cachedPrice ?? scaled('cacheRead', CLOSED_MODEL.test(endpoint.model) ? USUAL_READ_FACTOR : 1),
    written: scaled('cacheWritten', USUAL_WRITE_FACTOR),
    guessed: { cached: unsure && cachedPrice === undefined, written: unsure && !endpoint.model.includes('claude') },
  };
}

export function priceAt({ input, output, cached, written, guessed }: Prices, tokens: Tokens): Price {
  const { cacheRead, cacheWritten } = tokens;
  const fresh = tokens.input - cacheRead - cacheWritten;
  const usd = (fresh * input + cacheRead * cached + cacheWritten * written + tokens.output * output) / 1e6;
  if (cacheRead > 0 && guessed.cached) {
    return { usd, guess: `reads from the cache are priced at $${cached} a million. Give --cached-price.` };
  }
  const unsure = cacheWritten > 0 && guessed.written;
  return { usd, guess: unsure ? `writes to the cache are priced at $${written} a million.` : undefined };
}
