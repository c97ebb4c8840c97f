import type { InferOptions, InferredSystem } from '../generator/infer/infer-system.js';

export type { InferOptions, InferredSystem };

/** Writes a system's YAML from real traces, and measures how well its simulation matches them. */
export async function inferSystem(options: InferOptions): Promise<InferredSystem> {
  return (await import('../generator/infer/infer-system.js')).inferSystem(options);
}
