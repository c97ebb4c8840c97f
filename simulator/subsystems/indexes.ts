import { z } from 'zod';
import type { Process } from '../service/process.js';
import { event, rules } from '../subsystem.js';

const BUILD_US = 30_000_000;

/** On a platform: the indexes that spare a database's statements from reading whole tables. */
export const indexes = {
  settings: {
    missingIndex: rules(
      z.strictObject({ operation: z.string(), cost: z.number().min(1) }),
      'On a platform: the operation has no index, and reads `cost` times the usual rows until one is built again.',
    ),
  },
  events: { 'index.built': event('An index has been built, and is in use.', { operation: z.string() }) },
};

/** An index is gone at once, and takes time to build again. */
export class Indexes {
  /** By operation. */
  private readonly missing = new Map<string, { cost: number; builtAtUs: number }>();

  constructor(private readonly process: Process<typeof indexes>) {}

  /** How many times its usual rows an operation reads. */
  costOf(operation: string): number {
    return this.missing.get(operation)?.cost ?? 1;
  }

  tick(): void {
    const { missing, process } = this;
    const nowUs = process.host.nowUs();
    for (const { operation, cost } of process.settings.missingIndex)
      missing.set(operation, { cost, builtAtUs: nowUs + BUILD_US });
    for (const [operation, { builtAtUs }] of missing) {
      if (nowUs < builtAtUs) continue;
      missing.delete(operation);
      process.emit('index.built', { operation });
    }
  }
}
