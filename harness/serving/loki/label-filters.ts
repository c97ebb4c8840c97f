import { badRequest, Unsupported } from '../api.js';
import { bound, type Chain, COMPARISONS, chained, child, first, type Syntax, textTest, unquoted } from '../syntax.js';
import { durationUs, SECOND_US } from '../times.js';
import type { Labels } from './streams.js';

export type LabelTest = (labels: Labels) => boolean;

export const valueIn = (labels: Labels, name: string) => (Object.hasOwn(labels, name) ? (labels[name] as string) : '');

function bytesOf(text: string): number {
  const [, amount, prefix = '', binary] = /^([\d.]+) ?(?:([kmgtpe])(i)?)?b?$/i.exec(text) ?? [];
  return Number(amount) * (binary ? 1024 : 1000) ** (prefix ? 1 + 'kmgtpe'.indexOf(prefix.toLowerCase()) : 0);
}

/** Each gives NaN for what it cannot read. */
export const READERS = {
  number: (text: string) => (text.trim() === '' ? Number.NaN : Number(text)),
  duration: (text: string) => durationUs(text) / SECOND_US,
  bytes: bytesOf,
};
const READER_OF: Record<string, (text: string) => number> = {
  NumberFilter: READERS.number,
  DurationFilter: READERS.duration,
  BytesFilter: READERS.bytes,
};

export function matcherOf({ children: [name, operator, value] }: Syntax): LabelTest {
  const test = textTest(`${operator?.text}`, unquoted(value as Syntax));
  const known = new Map<string, boolean>();
  return (labels) => {
    const text = valueIn(labels, `${name?.text}`);
    if (!known.has(text)) known.set(text, test(text));
    return known.get(text) as boolean;
  };
}

/** A line whose value cannot be read is kept, and marked. */
function comparisonOf({ name: kind, children: [name, operator, value] }: Syntax): LabelTest {
  const [read, holds] = [READER_OF[kind], COMPARISONS[`${operator?.text}`]];
  if (!read || !holds) throw new Unsupported('ip() filters');
  const limit = read(`${value?.text}`.replaceAll(' ', ''));
  if (Number.isNaN(limit)) throw badRequest(`parse error: cannot read ${value?.text}`);
  return (labels) => {
    const text = valueIn(labels, `${name?.text}`);
    if (text === '') return false;
    if (!Number.isNaN(read(text))) return holds(read(text), limit);
    labels.__error__ ??= 'LabelFilterErr';
    return true;
  };
}

function chainOf(node: Syntax): Chain<LabelTest> {
  const [left, right] = node.children.filter(({ name }) => name === 'LabelFilter');
  if (left && right) {
    const symbol = child(node, 'Or') ? 'or' : 'and';
    const join = (a: LabelTest, b: LabelTest): LabelTest =>
      symbol === 'or' ? (labels) => a(labels) || b(labels) : (labels) => a(labels) && b(labels);
    return chained(chainOf(left), { symbol, join }, chainOf(right));
  }
  const own = first(node).name === 'UnitFilter' ? first(first(node)) : first(node);
  const test = left ? labelFilterOf(left) : own.name === 'Matcher' ? matcherOf(own) : comparisonOf(own);
  return { operands: [test], operators: [] };
}

export function labelFilterOf(node: Syntax): LabelTest {
  return bound(chainOf(node), [['or'], ['and']]);
}
