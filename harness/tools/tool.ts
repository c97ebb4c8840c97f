import { z } from 'zod';
import type { Evidence } from '../../contract/evidence.js';

/** A tool's whole reply, before it is cut into pages. */
export interface Listing {
  /** Repeated on every page. */
  heading: string;
  lines: readonly string[];
}

/** A tool that reads the evidence. It throws an `InputError` to refuse a call. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  read(evidence: Evidence, input: z.output<Input>): Listing;
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

export const offset = z.number().int().min(0).default(0).describe('Lines to skip, for the next page.');

/** A number to three significant digits, since more cost tokens and tell nothing. */
export function brief(value: number): string {
  if (Number.isNaN(value)) return '-';
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** Writes out the fields that are present, as `name=value`. */
export function fieldsText(fields: Record<string, string | number | boolean | undefined>): string {
  return Object.entries(fields)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}=${value}`))
    .join('');
}
