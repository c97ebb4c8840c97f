import { setTimeout as sleep } from 'node:timers/promises';
import { AttemptFailure } from '../agents/agent.js';

const FIRST_WAIT_MS = 1000;
/** Rates are limited by the minute, and the usual four waits from here add up to more than one. */
const FIRST_RATE_LIMIT_WAIT_MS = 10_000;
const LONGEST_BACKOFF_MS = 60_000;
/** A server that asks for more than this is out of quota, and waiting would look like a hang. */
const LONGEST_RETRY_AFTER_MS = 15 * 60_000;

export interface RetryRule {
  retries: number;
  signal?: AbortSignal | undefined;
  onWait?: (error: string, waitMs: number) => void;
}

/** Runs `work` again after an infrastructure failure, with backoff. The last failure is thrown. */
export async function retryInfrastructure<T>(work: () => Promise<T>, rule: RetryRule): Promise<T> {
  for (let retry = 0; ; retry++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof AttemptFailure && error.status === 'infrastructure')) throw error;
      const { retryAfterMs = 0 } = error;
      const [askedMs, firstMs] =
        retryAfterMs === 'unstated' ? [0, FIRST_RATE_LIMIT_WAIT_MS] : [retryAfterMs, FIRST_WAIT_MS];
      if (retry >= rule.retries || askedMs > LONGEST_RETRY_AFTER_MS) throw error;
      // Jitter keeps attempts that failed together from coming back together.
      const backoffMs = Math.min(firstMs * 2 ** retry, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
      const waitMs = Math.ceil(Math.max(askedMs, backoffMs));
      rule.onWait?.(error.message, waitMs);
      await sleep(waitMs, undefined, { signal: rule.signal });
    }
  }
}
