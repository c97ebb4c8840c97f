import type { z } from 'zod';

/** Deeper than any schema looks. */
const MAX_DEPTH = 8;

/** One row cannot be read. It is counted and named, and the import goes on. */
export class BadRow extends Error {}

export function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}

function withoutNulls(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || depth === MAX_DEPTH) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, depth + 1));
  const stated = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(stated.map(([key, inner]) => [key, withoutNulls(inner, depth + 1)]));
}

/** A value that fits a schema. Many writers put null for a field that they lack, so it counts as absent. */
export function checked<S extends z.ZodType>(schema: S, value: unknown): z.output<S> {
  const asWritten = schema.safeParse(value);
  const parsed = asWritten.success ? asWritten : schema.safeParse(withoutNulls(value));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new BadRow([issue?.path.join('.'), issue?.message].filter(Boolean).join(': '));
}

export function required(value: string | undefined, what: string): string {
  if (!value) throw new BadRow(`it has no ${what}`);
  return value;
}
