import type { Endpoint } from './endpoint.js';

/** A model agent as plain data, which can go to another thread or machine. */
export interface ModelSpec {
  kind: 'model';
  endpoint: Endpoint;
  scaffold: 'tools' | 'digest';
  system: string;
  temperature?: number | undefined;
  maxReplyTokens?: number | undefined;
  prices: { input: number; output: number; cached: number } | undefined;
}
