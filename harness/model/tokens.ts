import type { ModelReply } from './sdk-request.js';

/** `input` includes what was read from and written to the cache, and `output` includes reasoning. */
export interface Tokens {
  input: number;
  cacheRead: number;
  cacheWritten: number;
  output: number;
}

const most = (...counts: unknown[]) => Math.max(0, ...counts.filter((count) => typeof count === 'number'));

/** What the server says that a request used, if it says. Compatible servers have names that the package ignores. */
export function tokensOfReply({ usage }: ModelReply): Tokens | undefined {
  const raw = Object(usage.raw);
  const details = Object(raw.prompt_tokens_details);
  const { cacheReadTokens, cacheWriteTokens } = usage.inputTokenDetails;
  const cacheRead = most(cacheReadTokens, raw.cache_read_input_tokens, raw.prompt_cache_hit_tokens);
  const cacheWritten = most(
    cacheWriteTokens,
    details.cache_write_tokens,
    details.cache_creation_tokens,
    raw.cache_creation_input_tokens,
  );
  const [stated, cached] = [most(usage.inputTokens), cacheRead + cacheWritten];
  const input = stated < cached ? stated + cached : stated;
  if (input === 0) return undefined;
  // Gemini and Grok count thinking in the total alone.
  return { input, cacheRead, cacheWritten, output: most(usage.outputTokens, most(raw.total_tokens) - input) };
}

/** Usual for English and JSON. */
const BYTES_A_TOKEN = 4;

export function guessedTokens(inputBytes: number, outputBytes: number): Tokens {
  const [input, output] = [Math.ceil(inputBytes / BYTES_A_TOKEN), Math.ceil(outputBytes / BYTES_A_TOKEN)];
  return { input, cacheRead: 0, cacheWritten: 0, output };
}

/** OpenRouter states what it charged. With the user's own key for a provider, that provider charges too. */
export function chargedUsd({ providerMetadata, response }: ModelReply): number | undefined {
  if (!providerMetadata?.openrouter) return undefined;
  const { cost, is_byok, cost_details } = Object(Object(response.body).usage);
  return typeof cost === 'number'
    ? most(cost) + (is_byok ? most(cost_details?.upstream_inference_cost) : 0)
    : undefined;
}
