import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { IncompleteError, InputError } from '../../contract/errors.js';
import type { Supervision } from '../../contract/progress.js';

const CONNECT_LIMIT_MS = 10_000;
const PARTING_LIMIT_MS = 5000;

/** The URL without its password, for messages. */
export function addressOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.host || !/^rediss?:$/.test(parsed.protocol) || !/^(\/\d*)?$/.test(parsed.pathname)) {
    throw new InputError('--redis needs a URL such as redis://localhost:6379 or rediss://:password@host:6380/0.');
  }
  return `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
}

/** Fails at once if Redis cannot be reached now. After that, commands wait out any outage. */
export async function connect(url: string, { signal, onNotice }: Supervision): Promise<Redis> {
  const address = addressOf(url);
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: (tries) => Math.min(tries * 100, 2000) });
  redis.on('error', () => {});
  try {
    await orAbort(once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_LIMIT_MS) }), signal);
  } catch (error) {
    redis.disconnect();
    signal?.throwIfAborted();
    const { name, message, code } = error as NodeJS.ErrnoException;
    const reason = name === 'AbortError' ? 'no answer' : message || code;
    throw new IncompleteError(`Cannot use Redis at ${address} (${reason}). Start it, or check the URL and password.`);
  }
  let lost = false;
  redis.on('reconnecting', () => {
    if (!lost) onNotice?.(`Lost Redis at ${address}. Waiting for it to come back.`);
    lost = true;
  });
  redis.on('ready', () => {
    if (lost) onNotice?.('Redis is back.');
    lost = false;
  });
  return redis;
}

/** Stops waiting for a command, which would otherwise wait for as long as Redis is away. */
export function orAbort<T>(command: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    command.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Tidying up is a courtesy: what it leaves undone expires or is swept, so it may neither fail nor hang an exit. */
export async function tryToTidy(tidy: () => Promise<unknown>): Promise<void> {
  await orAbort(tidy(), AbortSignal.timeout(PARTING_LIMIT_MS)).catch(() => {});
}

/** Waits, and says whether to go on. */
export function pause(ms: number, signal: AbortSignal): Promise<boolean> {
  return sleep(ms, true, { signal }).catch(() => false);
}
