import type { Attempt } from '../../contract/attempt.js';
import { cutDeep } from '../../contract/nesting.js';
import { findSecrets } from '../../contract/secrets.js';

export type Redact = (text: string) => string;

const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD)$/i;
/** Shorter values are flags and counts, and replacing them would ruin the text around them. */
const SHORTEST_SECRET = 8;
const SHORTEST_PART = 16;

/** Replaces the values of the named variables, of any whose name suggests a secret, and the keys typed in a command. */
export function redactor(names: readonly string[], command = ''): Redact {
  const variables = Object.entries(process.env).filter(([name]) => names.includes(name) || SECRET_NAME.test(name));
  const typed = findSecrets(command).filter(({ kind }) => kind !== 'email');
  const secrets = [
    ...variables.map(([name, value = '']) => ({ name, value: value.trim() })),
    ...typed.map(({ kind, value }) => ({ name: kind, value })),
  ]
    .filter(({ value }) => value.length >= SHORTEST_SECRET)
    .flatMap(({ name, value }) =>
      [...new Set([value, JSON.stringify(value).slice(1, -1)])].map((form) => ({ name, form })),
    )
    .sort((a, b) => b.form.length - a.form.length);
  return (text) => secrets.reduce((rest, { name, form }) => replaceSecret(rest, form, `[${name}]`), text);
}

/** Text that was cut to length can hold the start or the end of a secret. */
function replaceSecret(text: string, secret: string, mark: string): string {
  let rest = text.replaceAll(secret, mark);
  if (!rest.includes(secret.slice(0, SHORTEST_PART)) && !rest.includes(secret.slice(-SHORTEST_PART))) return rest;
  for (let length = secret.length - 1; length >= SHORTEST_PART; length--) {
    rest = rest.replaceAll(secret.slice(0, length), mark).replaceAll(secret.slice(-length), mark);
  }
  return rest;
}

function redactAll<T>(value: T, redact: Redact): T {
  if (typeof value === 'string') return redact(value) as T;
  if (Array.isArray(value)) return value.map((item) => redactAll(item, redact)) as T;
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redactAll(item, redact)])) as T;
}

export function redactAttempt(attempt: Attempt, redact: Redact): Attempt {
  const clean = redactAll(cutDeep(attempt), redact);
  // These have been checked, and must stay whole even if a variable holds the same text.
  const { case_id, status, cause_id, ranked } = attempt.result;
  return { ...clean, result: { ...clean.result, case_id, status, cause_id, ranked } };
}
