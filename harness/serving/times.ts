import { sum } from '../../contract/averages.js';
// Times here are microseconds since 1970, which a number holds exactly.
import type { Task } from '../../contract/task.js';
import { badRequest } from './api.js';

export const SECOND_US = 1e6;
export const HOUR_US = 3600 * SECOND_US;

export function usOfIso(iso: string): number {
  const fraction = /\.(\d+)/.exec(iso)?.[1] ?? '';
  return 1000 * Date.parse(iso) + Number(fraction.slice(3, 6).padEnd(3, '0'));
}

export const nsText = (us: number) => `${Math.round(us)}000`;

const UNITS_US = { ns: 0.001, us: 1, µs: 1, ms: 1000, s: 1e6, m: 6e7, h: 36e8, d: 864e8, w: 6048e8, y: 31_536e9 };
const TERM = /(\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h|d|w|y)/g;

/** A duration as Go or Prometheus writes one, such as 1m30s. NaN if it is not one. */
export function durationUs(text: string): number {
  if (text === '0') return 0;
  if (!['', '-'].includes(text.replace(TERM, '')) || text.length < 2) return Number.NaN;
  const terms = Array.from(text.matchAll(TERM), ([, n, unit]) => Number(n) * UNITS_US[unit as keyof typeof UNITS_US]);
  // To the nanosecond, since 130.485 times 1000 is a hair over 130485.
  const us = Math.round(1000 * sum(terms)) / 1000;
  return us * (text.startsWith('-') ? -1 : 1);
}

/** A parameter that is a duration, or a number of seconds. */
export function durationParam(params: URLSearchParams, name: string): number | undefined {
  const text = params.get(name);
  if (!text) return undefined;
  const us = /^[\d.]+$/.test(text) ? SECOND_US * Number(text) : durationUs(text);
  if (us >= 0) return us;
  throw badRequest(`invalid ${name}: cannot parse "${text}" to a valid duration`);
}

/** A parameter that is RFC 3339, or a number: of `unitUs` or, with none, of seconds or nanoseconds by its length. */
export function timeParam(params: URLSearchParams, name: string, unitUs?: number): number | undefined {
  const text = params.get(name);
  if (!text) return undefined;
  let us = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/.test(text) ? usOfIso(text) : Number.NaN;
  if (!unitUs && /^\d{11,}$/.test(text)) us = Number(text.slice(0, -3));
  else if (/^-?[\d.]+(e\+?\d+)?$/.test(text)) us = Math.round(Number(text) * (unitUs ?? SECOND_US));
  if (Number.isFinite(us)) return us;
  throw badRequest(`invalid ${name}: cannot parse "${text}" to a valid timestamp`);
}

export type Range = [startUs: number, endUs: number];

/** The case ends now, however long an agent thinks. */
export class CaseClock {
  readonly startUs: number;
  readonly nowUs: number;

  constructor({ start, end }: Task['window']) {
    this.startUs = usOfIso(start);
    this.nowUs = usOfIso(end);
  }

  /** A range that reaches past the case's end slides back whole. With no end, one that starts within the case keeps its start. */
  range(startUs: number | undefined, endUs: number | undefined, usualUs = HOUR_US): Range {
    const toUs =
      endUs ?? (startUs !== undefined && startUs >= this.nowUs ? Math.max(1000 * Date.now(), startUs) : this.nowUs);
    const fromUs = startUs ?? toUs - usualUs;
    if (fromUs > toUs) throw badRequest('end timestamp must not be before start time');
    const backUs = Math.max(0, toUs - this.nowUs);
    return [fromUs - backUs, toUs - backUs];
  }

  instant(timeUs: number | undefined): number {
    return Math.min(timeUs ?? this.nowUs, this.nowUs);
  }
}
