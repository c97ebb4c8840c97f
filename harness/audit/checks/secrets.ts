import { found, type Outcome, outcome } from '../findings.js';
import type { Sensitive } from '../profile/texts.js';
import { examplesOf, type Subject } from '../subject.js';

const NAMES = {
  token: 'a token',
  password: 'a password',
  key: 'a key',
  email: 'an e-mail address',
  card: 'a card number',
};

export function checkSecrets({ cases }: Subject): Outcome {
  const holding = (...kinds: Sensitive['kind'][]) =>
    examplesOf(cases, ({ sensitive }) =>
      sensitive
        .filter(({ kind }) => kinds.includes(kind))
        .map(({ kind, where }) => `${NAMES[kind]} in ${where}`)
        .join('; '),
    );
  return outcome(
    `Searched ${cases.length} cases for tokens, passwords, keys, e-mail addresses and card numbers.`,
    found('block', 'The evidence holds secrets.', holding('token', 'password', 'key')),
    found('block', 'The evidence holds e-mail addresses.', holding('email')),
    // One long number in ten has a valid check digit.
    found('warn', 'The evidence holds what may be card numbers.', holding('card')),
  );
}
