import { choice, Purpose, uniform } from '../draws.js';
import { FAILURES } from '../failures.js';

/** What services say. Healthy noise draws on the same phrases as real trouble, so that no phrase gives a fault away. */

const EXCEPTIONS = [
  "TypeError: Cannot read properties of undefined (reading 'id')",
  'RangeError: Invalid array length',
  'SyntaxError: Unexpected end of JSON input',
  "TypeError: Cannot read properties of null (reading 'length')",
  'Error: assertion failed: items must not be empty',
];

export const NO_SPACE = 'No space left on device';
export const UNDECODABLE = 'could not decode message: invalid tag';
export const EXPIRED_TOKEN = 'token is expired';
export const BAD_CREDENTIAL = 'credential was not accepted';

const CHORES = [
  'export usage statistics',
  'refresh feature flags',
  'upload the audit file',
  'renew the leader lease',
  'sync translations',
];
const CHORE_ERRORS = [
  ...[
    FAILURES.timeout,
    FAILURES.refused,
    FAILURES.lookup,
    FAILURES.handshake,
    FAILURES.quota,
    FAILURES.unreadable,
    FAILURES.pool,
  ].map(({ says }) => says),
  ...EXCEPTIONS.slice(0, 2),
  NO_SPACE,
  UNDECODABLE,
  EXPIRED_TOKEN,
  BAD_CREDENTIAL,
];

export function exceptionText(key: number): string {
  return choice(key, Purpose.Wording, EXCEPTIONS);
}

export function choreFailure(key: number): string {
  return `could not ${choice(key, Purpose.Wording, CHORES)}: ${choice(key, Purpose.Chatter, CHORE_ERRORS)}`;
}

export function routineLine(key: number): ['info' | 'warn', string] {
  const number = 1 + Math.floor(400 * uniform(key, Purpose.Input));
  return choice<['info' | 'warn', string]>(key, Purpose.Wording, [
    ['info', `health check passed in ${1 + (number % 7)} ms`],
    ['info', `flushed ${number} metric points`],
    ['info', `closed ${1 + (number % 4)} idle connections`],
    ['info', 'service discovery refreshed'],
    ['warn', `deprecated field "locale_v1" was read ${number} times`],
    ['warn', `timer fired ${10 + (number % 60)} ms late`],
  ]);
}
