const failure = (code: string, retryable: boolean, says: string) => ({ code, retryable, says });

/** The ways that a call can fail: its gRPC status, whether a client tries again, and what the client logs. */
export const FAILURES = {
  timeout: failure('DEADLINE_EXCEEDED', true, 'timed out'),
  deadline: failure('DEADLINE_EXCEEDED', false, 'context deadline exceeded'),
  refused: failure('UNAVAILABLE', true, 'connect ECONNREFUSED'),
  reset: failure('UNAVAILABLE', true, 'read ECONNRESET'),
  lookup: failure('UNAVAILABLE', true, 'getaddrinfo EAI_AGAIN'),
  handshake: failure('UNAVAILABLE', false, 'TLS handshake failed: certificate has expired or is not yet valid'),
  breaker: failure('UNAVAILABLE', false, 'circuit breaker is open'),
  unavailable: failure('UNAVAILABLE', true, 'service unavailable'),
  pool: failure('RESOURCE_EXHAUSTED', false, 'no connection became free in the pool'),
  overloaded: failure('RESOURCE_EXHAUSTED', true, 'server is at capacity'),
  quota: failure('RESOURCE_EXHAUSTED', true, '429 Too Many Requests'),
  internal: failure('INTERNAL', false, 'internal error'),
  unreadable: failure('INTERNAL', false, 'could not decode the response: unexpected wire type'),
  invalid: failure('INVALID_ARGUMENT', false, 'invalid argument'),
  unauthenticated: failure('UNAUTHENTICATED', false, 'authentication failed'),
  missing: failure('NOT_FOUND', false, 'not found'),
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
