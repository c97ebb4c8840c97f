import { createAnthropic } from '@ai-sdk/anthropic';
import type { Api } from './api.js';
import { thinksAdaptively } from './claude.js';

/** The API requires a cap, which thinking counts towards. For Claude, the package gives the model's own greatest. */
const OTHER_MODELS_REPLY_TOKENS = 8192;

export const api: Api = ({ model, server, effort, continues }) => ({
  model: createAnthropic(server)(model),
  maxOutputTokens: model.includes('claude-') ? undefined : OTHER_MODELS_REPLY_TOKENS,
  providerOptions: {
    anthropic: {
      effort,
      thinking: effort && thinksAdaptively(model) ? { type: 'adaptive' } : undefined,
      cacheControl: continues ? { type: 'ephemeral' } : undefined,
    },
  },
});
