import { mean } from '../../../contract/averages.js';
import type { Evidence } from '../../../contract/evidence.js';
import { logPattern } from '../../../contract/log-pattern.js';
import type { Series } from '../../../contract/metrics.js';
import { commonest, groupBy } from '../../statistics/summaries.js';

/** A kind of log line, with the component that wrote it most often and the one that it was most often about. */
export interface Phrase {
  text: string;
  writer: string;
  peer: string | undefined;
}

/** What changed at each component, as words that mean the same in any system. */
export type Symptoms = Record<string, string[]>;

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

function shiftOf({ metric, timesMs, values }: Series, calmUntilMs: number, reportedAtMs: number): string[] {
  const before = values.filter((_, i) => (timesMs[i] ?? 0) <= calmUntilMs);
  const after = values.filter((_, i) => (timesMs[i] ?? 0) >= reportedAtMs);
  if (before.length < 2) return [];
  if (after.length === 0) return [`${metric} gone`];
  const level = mean(before);
  const spread = Math.sqrt(mean(before.map((value) => (value - level) ** 2))) + 0.02 * Math.abs(level) + 0.01;
  const sigmas = (mean(after) - level) / spread;
  return [2, 10].filter((step) => Math.abs(sigmas) > step).map((step) => `${metric} ${sigmas > 0 ? '+' : '-'}${step}`);
}

/** Compares the window's first quarter, which no onset falls in, with the time from the report on. */
export function symptomsOf(evidence: Evidence, allSeries: readonly Series[]): Symptoms {
  const { window, reported_at } = evidence.task;
  const calmUntilMs = 0.75 * Date.parse(window.start) + 0.25 * Date.parse(window.end);
  const isCalm = ({ time }: { time: string }) => Date.parse(time) <= calmUntilMs;
  const words = new Map(evidence.topology.components.map(({ name }) => [name, new Set<string>()]));
  for (const series of allSeries) {
    for (const word of shiftOf(series, calmUntilMs, Date.parse(reported_at))) words.get(series.component)?.add(word);
  }
  const phraseOf = phraser(evidence);
  const usual = new Set(evidence.logs.filter(isCalm).map(({ message }) => phraseOf(message)));
  for (const { component, peer, message } of evidence.logs) {
    const phrase = phraseOf(message);
    if (usual.has(phrase)) continue;
    words.get(component)?.add(`logs ${phrase}`);
    if (peer) words.get(peer)?.add(`is named in ${phrase}`);
  }
  for (const change of evidence.changes) if (!isCalm(change)) words.get(change.component)?.add(`had ${change.kind}`);
  return Object.fromEntries(Array.from(words, ([name, set]) => [name, [...set]]));
}
