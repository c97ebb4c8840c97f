import type { Protocol } from '../../contract/benchmark.js';
import { percent } from '../../contract/percent.js';
import type { Floors } from '../../harness/scoring/breakdowns.js';
import type { Estimate } from '../../harness/statistics/interval.js';

type Format = (value: number) => string;

export const dollars: Format = (usd) => `$${usd >= 1 || usd === 0 ? usd.toFixed(2) : usd.toPrecision(2)}`;
/** Calls or tokens. */
export const amount: Format = (value) => (value < 100 ? value.toFixed(1) : Math.round(value).toLocaleString('en'));
export const duration: Format = (ms) => (ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(1)} s`);
/** A difference between two shares, in percentage points. */
export const points: Format = (share) => `${share > 0 ? '+' : ''}${(share * 100).toFixed(1)}`;

export function figure(value: number | null, format: Format = percent): string {
  return value === null ? '-' : format(value);
}

export function bounds({ estimate, low, high }: Estimate, format: Format = percent): string {
  if (estimate === null) return '';
  return low === null || high === null ? 'no interval' : `${format(low)} to ${format(high)}`;
}

/** An estimate and its interval, as two cells of a table. */
export function cells(estimate: Estimate, format: Format = percent): [string, string] {
  return [figure(estimate.estimate, format), bounds(estimate, format)];
}

export function floorsText({ chance, do_nothing }: Floors): string {
  return `chance ${figure(chance)}, do nothing ${figure(do_nothing)}`;
}

/** Repeats are left out, since they change only the precision of a score, and the kinds of run are no limits. */
export function overridesText({ repeats, prose, live, act_once, ...overrides }: Partial<Protocol>): string | null {
  const named = Object.entries(overrides).map(([name, value]) => `${name} ${value}`);
  return named.length > 0 ? `Run under other limits than the testbed's: ${named.join(', ')}.` : null;
}

export function count(n: number, one: string, many = `${one}s`): string {
  return `${n} ${n === 1 ? one : many}`;
}

/** Names come from other people's files, and must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '\uFFFD');
}

/** Joins the parts that there are, with a blank line between them. */
export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return printable(parts.filter(Boolean).join('\n\n'));
}
