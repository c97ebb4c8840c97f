import { createGoogleGenerativeAI } from '@ai-sdk/google';
import type { Api } from './api.js';

export const api: Api = ({ model, server, effort }) => ({
  model: createGoogleGenerativeAI(server)(model),
  providerOptions: effort && { google: { thinkingConfig: { thinkingLevel: effort } } },
});
