import { type TimeReader, unixTime } from '../../files/times.js';
import { findTime } from '../../files/written-time.js';
import { workloadOf } from '../labels.js';
import type { Said } from './entry.js';

const KUBECTL_PREFIX = /^\[(?:pod\/)([^/\]\s]+)\/([^\]\s]+)\](?: |$)/;
const COMPOSE_PREFIX = /^(([a-z][\w.-]*)[-_]\d{1,3}) +\|(?: |$)/;
const LEADING_UNIX_TIME = /^\[?(\d{10}(?:\.\d+|\d{3}|\d{6}|\d{9})?)\b/;
const INNER_UNIX_TIME = /(?<=[ (])\d{10}(?:\.\d+)?(?=[ :])/;
const LEADING_CLOCK = /^\[?\d\d:\d\d:\d\d[.,\] ]/;
const SENTENCE = /\S [a-z]+ [a-z]+:? ['"]?$|^[\w.$]*(?:Exception|Error): /;

/** What `kubectl logs --prefix` or `docker compose logs` put before a line, and the line. */
export function splitPrefix(line: string): { prefix: string; carrier: Said; rest: string } {
  const [kubectl, pod = '', container = ''] = KUBECTL_PREFIX.exec(line) ?? [];
  if (kubectl) {
    const carrier = { component: workloadOf(pod), instance: pod, attributes: { container } };
    return { prefix: kubectl.trim(), carrier, rest: line.slice(kubectl.length) };
  }
  const [compose = '', instance, component] = COMPOSE_PREFIX.exec(line) ?? [];
  return { prefix: instance ?? '', carrier: { component, instance }, rest: line.slice(compose.length) };
}

export interface Stamped {
  timeNs: bigint;
  /** What follows the time, with its indent. The whole line if other text stands before the time. */
  rest: string;
  /** Whether a container runtime wrote the time, which it does for every line of an entry. */
  byRuntime: boolean;
}

/** Whether a line's first time is one that it speaks of, as in "the token expired at 2026-04-07 10:05". */
export function onlyMentionsTime(line: string): boolean {
  const start = line.slice(0, 120);
  return !LEADING_UNIX_TIME.test(start) && SENTENCE.test(start.slice(0, findTime(start)?.index ?? 0));
}

/** The time near the start of a line of text. */
export function stampOf(line: string, times: TimeReader): Stamped | undefined {
  const after = (end: number) => line.slice(end).replace(/^\]? ?/, '');
  const start = line.slice(0, 120);
  const leading = LEADING_UNIX_TIME.exec(start);
  if (leading) {
    // Grafana's download has each time twice.
    const rest = after(leading[0].length).replace(/^\t\d{4}-\d\d-\d\dT[\d:.]+Z\t/, '');
    return { timeNs: unixTime(leading[1]), rest, byRuntime: false };
  }
  const written = findTime(start);
  const inner = written && written.index < 2 ? null : INNER_UNIX_TIME.exec(start.slice(0, written?.index));
  if (inner && times.isNear(inner[0])) return { timeNs: unixTime(inner[0]), rest: line, byRuntime: false };
  // A line that begins with a clock alone has no date, whatever times its message holds.
  if (!written || (LEADING_CLOCK.test(line) && written.index > 1)) return undefined;
  const atStart = /^\s*\[?$/.test(line.slice(0, written.index));
  return {
    timeNs: times.of(written),
    rest: atStart ? after(written.index + written.text.length) : line,
    byRuntime: written.index === 0 && written.fraction.length > 7 && written.zone !== undefined,
  };
}

export function hasTime(line: string): boolean {
  const { rest } = splitPrefix(line);
  return LEADING_UNIX_TIME.test(rest) || /^[IWEF]\d{4,8} \d\d:/.test(rest) || Boolean(findTime(rest.slice(0, 120)));
}
