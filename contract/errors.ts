import { closest, distance } from 'fastest-levenshtein';

/** The user's input is wrong, and the message says how to mend it. Exit code 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The input is fine, but a check failed or the work could not be finished. Exit code 1. */
export class IncompleteError extends Error {
  override name = 'IncompleteError';
}

/** Says that a name is unknown, with the nearest known name or, failing that, the choices. */
export function unknownName(what: string, name: string, known: Iterable<string>): string {
  const names = [...known];
  const head = `unknown ${what} ${JSON.stringify(name)}.`;
  if (names.length === 0) return head;
  const nearest = closest(name.toLowerCase(), names);
  if (distance(name.toLowerCase(), nearest) <= Math.max(2, name.length / 3)) {
    return `${head} Did you mean "${nearest}"?`;
  }
  return `${head} Choose from: ${names.slice(0, 12).join(', ')}${names.length > 12 ? ', …' : '.'}`;
}
