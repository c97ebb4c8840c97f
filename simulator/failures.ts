const failure = (code: string, retryable: boolean) => ({ code, retryable });

/** The ways that a call can fail: its gRPC status, and whether a client tries again. */
export const FAILURES = {
  timeout: failure('DEADLINE_EXCEEDED', true),
  deadline: failure('DEADLINE_EXCEEDED', false),
  refused: failure('UNAVAILABLE', true),
  reset: failure('UNAVAILABLE', true),
  lookup: failure('UNAVAILABLE', true),
  handshake: failure('UNAVAILABLE', false),
  breaker: failure('UNAVAILABLE', false),
  unavailable: failure('UNAVAILABLE', true),
  pool: failure('RESOURCE_EXHAUSTED', false),
  overloaded: failure('RESOURCE_EXHAUSTED', true),
  quota: failure('RESOURCE_EXHAUSTED', true),
  internal: failure('INTERNAL', false),
  unreadable: failure('INTERNAL', false),
  invalid: failure('INVALID_ARGUMENT', false),
  unauthenticated: failure('UNAUTHENTICATED', false),
  missing: failure('NOT_FOUND', false),
  expelled: failure('ABORTED', false),
  unimplemented: failure('UNIMPLEMENTED', false),
  readonly: failure('FAILED_PRECONDITION', false),
  connections: failure('RESOURCE_EXHAUSTED', true),
  deadlock: failure('ABORTED', false),
};
export type Failure = keyof typeof FAILURES;

/** On a platform: a success that still counts against the user's objective. */
export type Blemish = 'stale' | 'degraded';

/** "miss" is a cache's answer. "wrong" is a success whose value a later validation would reject. */
export type Reply = 'ok' | 'miss' | 'wrong' | Blemish | Failure;

export function failed(reply: Reply): reply is Failure {
  return reply !== 'ok' && reply !== 'miss' && reply !== 'wrong' && !blemished(reply);
}

export function blemished(reply: Reply): reply is Blemish {
  return reply === 'stale' || reply === 'degraded';
}

/** The codes that a user's span has for a blemish. No other span has them. */
export const BLEMISH_CODES: Record<Blemish, string> = { stale: 'STALE', degraded: 'DEGRADED' };

export const isBlemishCode = (code: string | null) => code === BLEMISH_CODES.stale || code === BLEMISH_CODES.degraded;

export function codeOf(reply: Reply): string | null {
  return failed(reply) ? FAILURES[reply].code : null;
}
