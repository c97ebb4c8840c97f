import { z } from 'zod';
import { chance, Purpose } from '../draws.js';
import type { Behaviour, Request } from '../effects.js';
import type { Failure } from '../failures.js';
import type { Process } from '../service/process.js';
import { event, rules, type SettingsOf, scope, share, struckShare } from '../subsystem.js';

const TOKEN_LIFE_US = 6_000_000;

const REFUSALS = {
  token: 'unauthenticated',
  credential: 'unauthenticated',
  value: 'invalid',
  encoding: 'invalid',
  path: 'missing',
} as const satisfies Record<string, Failure>;

/** What stands between a request and its handler: a worker, authentication and validation. */
export const admission = {
  settings: {
    revokedCredential: rules(
      z.strictObject({ peer: scope, share }),
      'The share of calls that carry a credential no longer accepted.',
    ),
  },
  events: {
    'request.dropped': event('A request got no worker.', { operation: z.string(), workers: z.number() }),
    'request.rejected': event('A request failed authentication or validation. Its peer is the caller.', {
      operation: z.string(),
      reason: z.enum(Object.keys(REFUSALS)),
      field: z.string(),
    }),
  },
};

export function isRevoked({ revokedCredential }: SettingsOf<typeof admission>, peer: string, input: number): boolean {
  return chance(input, Purpose.Credential, struckShare(revokedCredential, 'peer', peer));
}

/** Queues for a worker while there is room and time, and gives the failure if none comes. */
export function* awaitWorker(process: Process<typeof admission>, request: Request): Behaviour<Failure | null> {
  const { host, spec, workers } = process;
  if (workers.waiting < spec.max_waiting && (yield* workers.queue(request.deadlineUs - host.nowUs()))) return null;
  process.emit('request.dropped', { operation: request.operation, workers: spec.workers }, request.trace);
  return host.nowUs() >= request.deadlineUs ? 'deadline' : 'overloaded';
}

/** Authenticates and validates a request, and records why if it is turned away. */
export function rejection(process: Process<typeof admission>, request: Request, arrivedUs: number): Failure | null {
  // On a platform a request can queue for longer than its token lives, so the token is read at the door.
  const ageUs = (process.system.platform ? arrivedUs : process.stamp(process.host.nowUs())) - request.signedAtUs;
  const reason = ageUs > TOKEN_LIFE_US && process.spec.kind === 'service' ? 'token' : request.flaw;
  if (reason === 'none') return null;
  const { operation, field, trace, from } = request;
  process.emit('request.rejected', { operation, reason, field }, trace, from);
  return REFUSALS[reason];
}
