import { chance, mix, Purpose, uniform } from '../draws.js';
import type { Request } from '../effects.js';
import type { Failure } from '../failures.js';
import { covers, type Settings } from '../settings.js';
import type { Process } from './process.js';
import { BAD_CREDENTIAL, EXPIRED_TOKEN, UNDECODABLE } from './wording.js';

/** Linux's least retransmission timeout. It doubles with each further loss. */
const RETRANSMIT_US = 200_000;
const MAX_RETRANSMITS = 6;
const TOKEN_LIFE_US = 6_000_000;

/** How much longer than usual a request takes to arrive; Infinity if it never does. */
export function transitUs({ ingress }: Settings, { from, key }: Request): number {
  if (!ingress || !covers(ingress.from, from)) return 0;
  if (chance(key, Purpose.Drop, ingress.dropShare)) return Number.POSITIVE_INFINITY;
  let us = Math.round(1000 * ingress.delayMs * (0.9 + 0.2 * uniform(key, Purpose.Loss)));
  for (let lost = 0; lost < MAX_RETRANSMITS && chance(mix(key, lost), Purpose.Loss, ingress.lossShare); lost++) {
    us += RETRANSMIT_US << lost;
  }
  return us;
}

/** Authenticates and validates a request, and logs why if it is turned away. */
export function rejection(process: Process, request: Request): Failure | null {
  const refuse = (failure: Failure, reason: string) => {
    process.log('warn', `rejected ${request.operation}: ${reason}`, request.trace, request.from);
    return failure;
  };
  const ageUs = process.stamp(process.host.nowUs()) - request.signedAtUs;
  if (process.spec.kind === 'service' && ageUs > TOKEN_LIFE_US) return refuse('unauthenticated', EXPIRED_TOKEN);
  switch (request.flaw) {
    case 'none':
      return null;
    case 'credential':
      return refuse('unauthenticated', BAD_CREDENTIAL);
    case 'value':
      return refuse('invalid', `field "${request.field}" failed validation`);
    case 'encoding':
      return refuse('invalid', UNDECODABLE);
    case 'path':
      return refuse('missing', 'no such record');
  }
}
