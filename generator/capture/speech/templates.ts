import { type Filter, PLACEHOLDER } from '../../../contract/stack-templates.js';
import { APPLY } from './filters.js';

export type Value = string | number | boolean;

export interface Slot {
  name: string;
  filter: Filter | undefined;
  /** Whether it stands within a JSON string. */
  escaped: boolean;
}

/** Text, or a place for a value. */
export type Part = string | Slot;

const parsed = new Map<string, readonly Part[]>();

export function partsOf(template: string): readonly Part[] {
  let parts = parsed.get(template);
  if (!parts) {
    // The pattern has two groups, so every third piece is text.
    parts = template.split(PLACEHOLDER).flatMap((piece, i, all): Part[] => {
      if (i % 3 === 1) return [{ name: piece, filter: all[i + 1] as Filter | undefined, escaped: false }];
      return i % 3 === 0 && piece ? [piece] : [];
    });
    parsed.set(template, parts);
  }
  return parts;
}

const inJson = (text: string) => JSON.stringify(text).slice(1, -1);

export const escapedParts = (parts: readonly Part[]): Part[] =>
  parts.map((part) => (typeof part === 'string' ? inJson(part) : { ...part, escaped: true }));

/** Puts other parts in the place of the slots that are named. */
export const replaced = (parts: readonly Part[], by: Record<string, readonly Part[]>): Part[] =>
  parts.flatMap((part) => (typeof part !== 'string' && Object.hasOwn(by, part.name) ? (by[part.name] ?? []) : part));

/** With neighbouring texts made one. */
export function joined(parts: readonly Part[]): Part[] {
  const all: Part[] = [];
  for (const part of parts) {
    const last = all.at(-1);
    if (typeof part === 'string' && typeof last === 'string') all[all.length - 1] = last + part;
    else all.push(part);
  }
  return all;
}

export const written = ({ filter }: Slot, value: Value) => (filter ? APPLY[filter](value) : `${value}`);

/** A value is put in as it is: braces in a user's name for an operation stay braces. */
export function fill<About>(
  parts: readonly Part[],
  lookUp: (name: string, about: About) => Value,
  about: About,
): string {
  let text = '';
  for (const part of parts) {
    if (typeof part === 'string') text += part;
    else {
      const value = written(part, lookUp(part.name, about));
      text += part.escaped ? inJson(value) : value;
    }
  }
  return text;
}

/** What stands in each slot, if the text could have come from these parts. Of slots side by side, the first has it all. */
export function captures(parts: readonly Part[], text: string): [Slot, string][] | null {
  const found: [Slot, string][] = [];
  let [at, open]: [number, Slot | null] = [0, null];
  for (const [i, part] of parts.entries()) {
    if (typeof part !== 'string') {
      open ??= part;
      continue;
    }
    const next: number = !open ? at : i === parts.length - 1 ? text.length - part.length : text.indexOf(part, at);
    if (next < at || !text.startsWith(part, next)) return null;
    if (open) found.push([open, text.slice(at, next)]);
    [at, open] = [next + part.length, null];
  }
  if (open) return [...found, [open, text.slice(at)]];
  return at === text.length ? found : null;
}
