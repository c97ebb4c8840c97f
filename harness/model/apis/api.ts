import type { generateText, LanguageModel, ModelMessage } from 'ai';
import type { ReasoningEffort } from '../providers.js';

export type SdkRequest = Parameters<typeof generateText>[0];

/** What one request asks of a provider's package. */
export interface Call {
  model: string;
  /** Named as the packages name them. An empty key keeps a package from looking for another in the environment. */
  server: { baseURL: string; apiKey: string; fetch: typeof fetch };
  effort: ReasoningEffort | undefined;
  /** The next request will send all of this one again, so it is worth caching. */
  continues: boolean;
  messages: ModelMessage[];
}

/** The arguments to the SDK that differ from one API to another. `maxOutputTokens` is only a default. */
export type Api = (
  call: Call,
) => Pick<SdkRequest, 'providerOptions' | 'maxOutputTokens'> & { model: LanguageModel; messages?: ModelMessage[] };
