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
};
export type Failure = keyof typeof FAILURES;

/** "miss" is a cache's answer. "wrong" is a success whose value a later validation would reject. */
export type Reply = 'ok' | 'miss' | 'wrong' | Failure;

export function failed(reply: Reply): reply is Failure {
  return reply !== 'ok' && reply !== 'miss' && reply !== 'wrong';
}

export function codeOf(reply: Reply): string | null {
  return failed(reply) ? FAILURES[reply].code : null;
}
