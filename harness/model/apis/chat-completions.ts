import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { Api } from './api.js';

/** OpenAI's reasoning models refuse `max_tokens`, while many compatible servers know nothing else. */
function forOpenAi({ max_tokens, ...body }: Record<string, unknown>): Record<string, unknown> {
  return { ...body, max_completion_tokens: max_tokens };
}

export const api: Api = ({ model, server, effort }) => ({
  model: createOpenAICompatible({
    ...server,
    // The package files Gemini's thought signatures under this name, and sends back only those under "google".
    name: 'google',
    transformRequestBody: /^(gpt-[5-9]|o\d)/.test(model) ? forOpenAi : undefined,
  })(model),
  providerOptions: effort && { openaiCompatible: { reasoningEffort: effort } },
});
