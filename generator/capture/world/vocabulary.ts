/** Each status in gRPC's numbers, in HTTP's, and as an SQLSTATE. */
export const STATUSES: Record<string, [grpc: number, http: number, sql?: string]> = {
  OK: [0, 200],
  INVALID_ARGUMENT: [3, 400, '23514'],
  DEADLINE_EXCEEDED: [4, 504],
  NOT_FOUND: [5, 404],
  RESOURCE_EXHAUSTED: [8, 503],
  FAILED_PRECONDITION: [9, 412, '25006'],
  ABORTED: [10, 409, '40P01'],
  UNIMPLEMENTED: [12, 404],
  INTERNAL: [13, 500, '25P02'],
  UNAVAILABLE: [14, 503, '08006'],
  UNAUTHENTICATED: [16, 401, '28P01'],
};

/** The failures in which a caller is sent no reply. */
export const UNANSWERED = ['timeout', 'deadline', 'refused', 'reset', 'lookup', 'handshake', 'breaker', 'pool'];

/** What a team's background work is about. */
export const NOUNS = [
  ...['region', 'tier', 'channel', 'segment', 'locale', 'tenant', 'variant', 'priority', 'source', 'policy'],
  ...['template', 'bucket', 'cohort', 'profile', 'category', 'timezone', 'label', 'cursor', 'revision', 'origin'],
];

export const AGENTS = [
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148',
  'Mozilla/5.0 (X11; Linux x86_64; rv:131.0) Gecko/20100101 Firefox/131.0',
  'okhttp/4.12.0',
];
