import type { Evidence } from '../../../contract/evidence.js';
import { groupBy } from '../../../contract/group-by.js';
import { logPattern } from '../../../contract/log-pattern.js';
import { commonest } from '../../statistics/summaries.js';

/** A kind of log line, with the component that wrote it most often and the one that it was most often about. */
export interface Phrase {
  text: string;
  writer: string;
  peer: string | undefined;
}

const MAX_PHRASES = 500;
const WORDS_A_SAYING = 3;

function phraser({ topology }: Evidence): (message: string) => string {
  const names = new Set(topology.components.map(({ name }) => name));
  const known = new Map<string, string>();
  return (message) => {
    const pattern = logPattern(message.slice(0, 200));
    const phrase = known.get(pattern) ?? pattern.replace(/[\w-]+/g, (word) => (names.has(word) ? '*' : word));
    known.set(pattern, phrase);
    return phrase;
  };
}

export function phrasesOf(evidence: Evidence): Phrase[] {
  const phraseOf = phraser(evidence);
  return [...groupBy(evidence.logs, ({ message }) => phraseOf(message))]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MAX_PHRASES)
    .map(([text, lines]) => ({
      text,
      writer: commonest(lines.map(({ component }) => component)) ?? '',
      peer: commonest(lines.map(({ peer }) => peer)),
    }));
}

/**
 * On a platform one event reads differently in each stack, and lies deep in its line. So what could give a fault away
 * is any few words in a row, or the name of a series.
 */
export function sayingsOf({ topology, logs, series = [] }: Evidence): string[] {
  const names = new Set(topology.components.map(({ name }) => name));
  const sayings = new Set(series.map(({ name }) => name));
  for (const pattern of new Set(logs.map(({ message }) => logPattern(message)))) {
    const words = (pattern.match(/[A-Za-z][\w-]+/g) ?? []).map((word) => (names.has(word) ? '*' : word));
    for (const [i, word] of words.entries()) sayings.add(word).add(words.slice(i, i + WORDS_A_SAYING).join(' '));
  }
  return [...sayings];
}
