import { setTimeout as sleep } from 'node:timers/promises';
import { AttemptFailure } from '../agents/agent.js';

const FIRST_WAIT_MS = 1000;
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
      const askedMs = error.retryAfterMs ?? 0;
      if (retry >= rule.retries || askedMs > LONGEST_RETRY_AFTER_MS) throw error;
      // Jitter keeps attempts that failed together from coming back together.
      const backoffMs = Math.min(FIRST_WAIT_MS * 2 ** retry, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
      const waitMs = Math.ceil(Math.max(askedMs, backoffMs));
      rule.onWait?.(error.message, waitMs);
      await sleep(waitMs, undefined, { signal: rule.signal });
    }
  }
}
