import type { LogLine } from '../../../contract/telemetry.js';

const LEVELS: [LogLine['level'], RegExp][] = [
  ['error', /^(?:err|fata|crit|severe|panic|emerg|alert|fail|ftl|eror|dpanic|(?:[ef]|[56]0)$)/i],
  ['warn', /^(?:warn|wrn|(?:w|40)$)/i],
  ['info', /^(?:inf|not(?:ic)?e|(?:i|log|30)$)/i],
  ['debug', /^(?:debug|dbu?g|trace|trce?|verbose|vrb|silly|fine|(?:debu|d\d?|v|[12]0)$)/i],
];

/** A level by any of its usual names, or by its number in pino and bunyan. */
export function levelOf(name: string | undefined): LogLine['level'] {
  const word = name?.trim() ?? '';
  return LEVELS.find(([, pattern]) => pattern.test(word))?.[0] ?? 'unknown';
}

const LEVEL_WORD = 'trace|debug|info|notice|warn(?:ing)?|error|fatal|critical|severe|panic';
const SHOUTED = new RegExp(String.raw`\b(${LEVEL_WORD.toUpperCase()})\b`);
const MARKED = new RegExp(String.raw`(?:^(?=\w+:)|\[|(?:level|severity)"?[=:] ?"?)(${LEVEL_WORD})\b`, 'i');

/** The level that a line states near its start. The word "error" in a sentence is not one. */
export function levelIn(message: string): LogLine['level'] {
  const start = message.slice(0, 80);
  return levelOf((SHOUTED.exec(start) ?? MARKED.exec(message.startsWith('{') ? message : start))?.[1]);
}

/** The level of a syslog priority. */
export function levelOfPriority(priority: number): LogLine['level'] {
  return (['error', 'error', 'error', 'error', 'warn', 'info', 'info', 'debug'] as const)[priority % 8] ?? 'unknown';
}

const SHORT = 'TRC|VRB|DBG|INF|WRN|ERR|FTL|EROR|CRIT|ERRO|DEBU|FATA';
/** Places that hold nothing but a level, so they come before any word of the message. */
const IN_PLACE = [
  new RegExp(String.raw`^\W{0,3}(${SHORT})\b`),
  new RegExp(String.raw`^\W{0,3}(${LEVEL_WORD}|dbug|trce|fail|crit)(?:\t| {2}|: | ?[|\]])`, 'i'),
  /(?:^|: )([IWEF])\d{4} \d\d:\d\d:/,
  /^\d+ +\d+ ([VDIWEF]) /,
  /^\[\d+\] (?:\S+ )?(LOG): {2}/,
  /(?:^|: )at=(error|warning|info) /,
];
const ELSEWHERE = [
  new RegExp(String.raw`(?:^|[\s[|])(${SHORT}|LOG(?=: )|${LEVEL_WORD.toUpperCase()})(?:[\s\]|:]|$)`),
  new RegExp(String.raw`(?:\[(?:\w+:)?|\t|\| ?)(${LEVEL_WORD}|note|crit|alert|emerg) *[\]\t|]`, 'i'),
];

/** The level of a line of any program: `levelIn`, with the short forms and layouts of particular loggers. */
export function levelInAnyLayout(message: string): LogLine['level'] {
  const start = message.slice(0, 200);
  const firstIn = (patterns: RegExp[]) => patterns.find((pattern) => pattern.test(start))?.exec(start)?.[1];
  const placed = firstIn(IN_PLACE);
  const level = placed ? levelOf(placed) : levelIn(message);
  if (level !== 'unknown') return level;
  const priority = /^<(\d{1,3})>/.exec(start)?.[1];
  return priority ? levelOfPriority(Number(priority)) : levelOf(firstIn(ELSEWHERE));
}
