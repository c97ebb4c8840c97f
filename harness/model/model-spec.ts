import type { Endpoint } from './endpoint.js';
import type { Prices } from './prices.js';
import type { ReasoningEffort } from './providers.js';

/** A model agent as plain data, which can go to another thread or machine. */
export interface ModelSpec {
  kind: 'model';
  endpoint: Endpoint;
  scaffold: 'tools' | 'digest';
  system: string;
  temperature?: number | undefined;
  maxReplyTokens?: number | undefined;
  reasoningEffort?: ReasoningEffort | undefined;
  /** Without them, the cost is the server's or the list's, if either has one. */
  prices: Prices | undefined;
  keepGoing?: boolean | undefined;
}
