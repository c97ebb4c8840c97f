import type { InferOptions, InferredSystem } from '../inference/infer-system.js';

export type { InferOptions, InferredSystem };

/** Writes a system's YAML from real traces, and measures how well its simulation matches them. */
export async function inferSystem(options: InferOptions): Promise<InferredSystem> {
  return (await import('../inference/infer-system.js')).inferSystem(options);
}
