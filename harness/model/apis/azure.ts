import { createAzure } from '@ai-sdk/azure';
import type { Api } from './api.js';
import { responsesOptions } from './responses.js';

export const api: Api = (call) => ({
  model: createAzure(call.server).responses(call.model),
  providerOptions: { azure: responsesOptions(call) },
});
