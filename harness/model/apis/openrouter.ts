import { createOpenRouter } from '@openrouter/ai-sdk-provider';
import type { Api } from './api.js';

export const api: Api = ({ model, server, effort, continues }) => ({
  model: createOpenRouter(server).chat(model),
  providerOptions: {
    openrouter: {
      reasoning: effort && { effort },
      // Other makers' models cache without being asked.
      cache_control: continues && model.includes('claude') ? { type: 'ephemeral' } : undefined,
    },
  },
});
