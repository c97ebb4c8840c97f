import type { z } from 'zod';

/** One row cannot be read. It is counted and named, and the import goes on. */
export class BadRow extends Error {}

export function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 80 ? `${text.slice(0, 80)}…` : text;
}

export function checked<S extends z.ZodType>(schema: S, value: unknown): z.output<S> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new BadRow([issue?.path.join('.'), issue?.message].filter(Boolean).join(': '));
}

export function required(value: string | undefined, what: string): string {
  if (!value) throw new BadRow(`it has no ${what}`);
  return value;
}
