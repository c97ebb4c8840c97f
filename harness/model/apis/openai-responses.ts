import { createOpenAI } from '@ai-sdk/openai';
import type { Api } from './api.js';
import { responsesOptions } from './responses.js';

export const api: Api = (call) => ({
  model: createOpenAI(call.server).responses(call.model),
  providerOptions: { openai: responsesOptions(call) },
});
