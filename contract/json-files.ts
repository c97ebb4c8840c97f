import { readFileSync, statSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import type { z } from 'zod';
import { InputError } from './errors.js';

/** The most that is read into memory from one file. It is under V8's longest string. */
export const MAX_FILE_BYTES = 500 * 1024 * 1024;

/** A file's bytes, or an input error that names it. */
export function readBytes(path: string, maxBytes = MAX_FILE_BYTES): Buffer {
  try {
    const { size } = statSync(path);
    if (size > maxBytes) throw new RangeError(`${size} bytes is over the limit of ${maxBytes}.`);
    return readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reasons: Record<string, string> = { ENOENT: 'no such file', EISDIR: 'this is a folder, not a file' };
    throw new InputError(`${path}: ${reasons[code ?? ''] ?? message}`);
  }
}

export function readText(path: string, maxBytes?: number): string {
  return new TextDecoder().decode(readBytes(path, maxBytes));
}

/** Parses one JSON value. `where` is the file, or file and line, that an error names. */
export function parseJson<S extends z.ZodType>(text: string, schema: S, where: string): z.output<S> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${where}: not valid JSON (${(error as Error).message})`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new InputError(`${where}: ${problems.slice(0, 3).join('; ')}`);
}

export function parseJsonLines<S extends z.ZodType>(text: string, schema: S, file: string): z.output<S>[] {
  return text.split('\n').flatMap((line, i) => (line.trim() ? [parseJson(line, schema, `${file}:${i + 1}`)] : []));
}

export function readJson<S extends z.ZodType>(path: string, schema: S): z.output<S> {
  return parseJson(readText(path), schema, path);
}

export function readJsonLines<S extends z.ZodType>(path: string, schema: S): z.output<S>[] {
  return parseJsonLines(readText(path), schema, path);
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function formatJsonLines(rows: Iterable<unknown>): string {
  let text = '';
  for (const row of rows) text += `${JSON.stringify(row)}\n`;
  return text;
}

export function writeJson(path: string, value: unknown): void {
  writeFileAtomic.sync(path, formatJson(value));
}

export function writeJsonLines(path: string, rows: Iterable<unknown>): void {
  writeFileAtomic.sync(path, formatJsonLines(rows));
}
