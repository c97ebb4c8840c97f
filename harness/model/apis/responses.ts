import type { Call } from './api.js';

/** For the Responses API, at OpenAI or Azure. */
export function responsesOptions({ effort }: Call) {
  return {
    // Cases are not left with the provider, so reasoning travels with the conversation, encrypted.
    store: false,
    reasoningEffort: effort,
    // The package knows a reasoning model by its id, which a deployment's name can hide.
    forceReasoning: effort && true,
  };
}
