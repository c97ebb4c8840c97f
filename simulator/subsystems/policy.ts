import { z } from 'zod';
import { Purpose, uniform } from '../draws.js';
import { type Behaviour, type Outgoing, Signal, until, wait } from '../effects.js';
import { FAILURES, type Failure, failed, type Reply } from '../failures.js';
import type { Process } from '../service/process.js';
import { amount, covers, event, rules, scope, share, struckShare } from '../subsystem.js';
import type { pools } from './pools.js';

const EAGER_GAP_US = 300;
const MOST_REPEATS = 200;

/** A client's policy: how long it waits for a call, and how often it makes one. */
export const policy = {
  settings: {
    timeout: rules(z.strictObject({ peer: scope, ms: z.number().positive() }), "Replaces the client's timeout."),
    eagerRetries: rules(
      z.strictObject({ peer: scope, count: z.number().int().min(1).max(50) }),
      'Retries sent at once, without waiting for a failure or cancelling the earlier attempts.',
    ),
    repeatedCalls: rules(
      z.strictObject({ peer: scope, times: z.number().int().min(1).max(MOST_REPEATS) }),
      'Makes each call this many times over.',
    ),
    steadyRetries: rules(
      z.strictObject({ peer: scope, count: z.number().int().min(0).max(50), waitMs: amount }),
      "Replaces the client's retries with this many, each after the same wait.",
    ),
    cacheExpiry: rules(
      z.strictObject({ peer: scope, seconds: z.number().positive() }),
      "On a platform: the age at which it takes a cache's entries to have expired.",
    ),
    cacheBypass: rules(
      z.strictObject({ peer: scope, share }),
      'The share of inputs for which it does not ask a cache, and goes straight to what is behind it.',
    ),
  },
  events: {
    'call.failed': event('An attempt at a call failed. Its peer is the callee.', {
      operation: z.string(),
      failure: z.enum(Object.keys(FAILURES)),
      timeout_ms: z.number(),
      retrying: z.boolean(),
      store_pool: z.number().optional(),
    }),
  },
};

/** The policy towards one peer. */
export interface Terms {
  timeoutMs: number;
  timeoutUs: number;
  eagerRetries: number;
  repeats: number;
  /** Null if the client's own retries hold. */
  steadyRetries: { count: number; waitMs: number } | null;
  /** 0 leaves it to the cache. */
  keepS: number;
  bypassShare: number;
}

/** Of several rules, the shortest timeout and expiry and the most retries hold, and repeats multiply. */
export function termsOf({ settings, spec }: Process<typeof policy>, peer: string): Terms {
  const own = <Rule extends { peer: string | null }>(all: readonly Rule[]) =>
    all.filter((rule) => covers(rule.peer, peer));
  const timeouts = own(settings.timeout).map(({ ms }) => ms);
  const timeoutMs = timeouts.length > 0 ? Math.min(...timeouts) : spec.client.timeout_ms;
  const expiries = own(settings.cacheExpiry).map(({ seconds }) => seconds);
  return {
    timeoutMs,
    timeoutUs: Math.round(1000 * timeoutMs),
    eagerRetries: Math.max(0, ...own(settings.eagerRetries).map(({ count }) => count)),
    repeats: own(settings.repeatedCalls).reduce((so, { times }) => Math.min(MOST_REPEATS, so * times), 1),
    steadyRetries: own(settings.steadyRetries).sort((a, b) => b.count - a.count)[0] ?? null,
    keepS: expiries.length > 0 ? Math.min(...expiries) : 0,
    bypassShare: struckShare(settings.cacheBypass, 'peer', peer),
  };
}

/** What makes single attempts at one peer. `attempt` counts from 1. */
export interface Caller {
  readonly process: Process<typeof policy & typeof pools>;
  readonly peer: string;
  readonly terms: Terms;
  attempt(outgoing: Outgoing, attempt: number): Behaviour<Reply>;
}

export function recordFailure(
  caller: Caller,
  { operation, trace }: Outgoing,
  failure: Failure,
  retrying: boolean,
): void {
  const params = { operation, failure, timeout_ms: Math.round(caller.terms.timeoutMs), retrying };
  const store_pool = failure === 'pool' && caller.process.settings.poolSize;
  caller.process.emit('call.failed', store_pool ? { ...params, store_pool } : params, trace, caller.peer);
}

/** The first attempt of a call, which under an eager policy is many. */
export function firstAttempt(caller: Caller, outgoing: Outgoing): Behaviour<Reply> {
  const { eagerRetries } = caller.terms;
  return eagerRetries > 0 ? raceAttempts(caller, outgoing, 1 + eagerRetries) : caller.attempt(outgoing, 1);
}

/** Follows a failed first attempt with what the retry policy allows: doubling waits, with jitter, within the deadline. */
export function* retry(caller: Caller, outgoing: Outgoing, first: Failure): Behaviour<Reply> {
  const { host, spec } = caller.process;
  const { eagerRetries, steadyRetries } = caller.terms;
  const retries = eagerRetries > 0 ? 0 : (steadyRetries?.count ?? spec.client.retries);
  let reply: Reply = first;
  for (let attempt = 1; failed(reply); attempt++) {
    const jitter = 0.5 + uniform(outgoing.key + attempt, Purpose.Backoff);
    const meanUs = steadyRetries ? 1000 * steadyRetries.waitMs : 1000 * spec.client.backoff_ms * (1 << (attempt - 1));
    const backoffUs = Math.round(meanUs * jitter);
    const again = attempt <= retries && FAILURES[reply].retryable && host.nowUs() + backoffUs < outgoing.deadlineUs;
    recordFailure(caller, outgoing, reply, again);
    if (!again) break;
    yield wait(backoffUs);
    reply = yield* caller.attempt(outgoing, attempt + 1);
  }
  return reply;
}

interface Race {
  settled: Signal;
  unfinished: number;
  result: Reply;
}

/** The first success wins, and the other attempts run on. */
function* raceAttempts(caller: Caller, outgoing: Outgoing, attempts: number): Behaviour<Reply> {
  const { host } = caller.process;
  const race: Race = { settled: new Signal(), unfinished: attempts, result: 'deadline' };
  for (let attempt = 1; attempt <= attempts; attempt++) host.spawn(runner(caller, outgoing, attempt, race));
  yield until(race.settled, Math.max(0, outgoing.deadlineUs - host.nowUs()));
  return race.result;
}

function* runner(caller: Caller, outgoing: Outgoing, attempt: number, race: Race): Behaviour {
  yield wait((attempt - 1) * EAGER_GAP_US);
  const reply = yield* caller.attempt(outgoing, attempt);
  if (race.settled.fired || (--race.unfinished > 0 && failed(reply))) return;
  race.result = reply;
  race.settled.fire();
}
