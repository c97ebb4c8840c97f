import { percent as knownPercent } from '../../contract/percent.js';

const plain = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat('en', { maximumSignificantDigits: 3, notation: 'compact' });

export const MISSING = '–';

export function amount(value: number | null | undefined): string {
  if (value === null || value === undefined) return MISSING;
  if (value !== 0 && Math.abs(value) < 1e-4) return Number(value.toPrecision(2)).toExponential();
  return (Math.abs(value) < 1000 ? plain : compact).format(value);
}

export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${n.toLocaleString('en')} ${n === 1 ? noun : plural}`;
}

export function percent(share: number | null | undefined, digits = 1): string {
  return share === null || share === undefined ? MISSING : knownPercent(share, digits);
}

export function dollars(usd: number | null | undefined): string {
  return usd === null || usd === undefined ? MISSING : `$${usd >= 0.1 ? usd.toFixed(2) : amount(usd)}`;
}

export function duration(ms: number | null | undefined): string {
  if (ms === null || ms === undefined) return MISSING;
  if (ms < 1000) return `${amount(ms)} ms`;
  if (ms < 100_000) return `${amount(ms / 1000)} s`;
  const [large, small, inSmall] =
    ms < 3_600_000 ? ['min', 's', Math.round(ms / 1000)] : ['h', 'min', Math.round(ms / 60_000)];
  return `${Math.floor(inSmall / 60)} ${large}${inSmall % 60 ? ` ${inSmall % 60} ${small}` : ''}`;
}

/** The time of day in UTC, as the evidence gives it. */
export function clock(timeMs: number, unit: 'minute' | 'second' | 'ms' = 'second'): string {
  return new Date(timeMs).toISOString().slice(11, { minute: 16, second: 19, ms: 23 }[unit]);
}

const MAX_GIST_LETTERS = 400;
const LEADING_TIME = /^\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d[.,]?\d*(Z| UTC)?]?\s+/;

/** The start of a log line, without the time that it may open with. */
export function gist(message: string): string {
  return message.slice(0, MAX_GIST_LETTERS).replace(LEADING_TIME, '');
}

export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}
