import type { z } from 'zod';
import { InputError } from '../../../contract/errors.js';
import type { Fields } from '../../../contract/fields.js';
import { parseJson } from '../../../contract/json-files.js';

/** The message of the input error that reading raises, if it raises one. */
export function faultIn(read: () => unknown): string | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** Checks a document against its schema but returns it as written: the readers drop unknown keys, where a leak could hide. */
export function asWritten<S extends z.ZodType>(text: string, schema: S, where: string): z.output<S> {
  try {
    const value = JSON.parse(text);
    if (schema.safeParse(value).success) return value;
  } catch {
    // The contract's reader words the error.
  }
  return parseJson(text, schema, where);
}

export function rowsAsWritten<S extends z.ZodType>(text: string, schema: S, file: string): z.output<S>[] {
  return text.split('\n').flatMap((line, i) => (line.trim() ? [asWritten(line, schema, `${file}:${i + 1}`)] : []));
}

/** The keys in a file's rows that `fields.json` gives no meaning. A field with no described parts is a free map. */
export function undescribedFields(file: string, rows: readonly unknown[], fields: Fields): string[] {
  const described = fields.files[file] ?? {};
  const parents = new Set(Object.keys(described).map((name) => name.slice(0, name.lastIndexOf('.') + 1)));
  const unknown = new Set<string>();
  const visit = (value: unknown, prefix: string): void => {
    if (typeof value !== 'object' || value === null) return;
    if (Array.isArray(value)) {
      for (const item of value) visit(item, prefix);
      return;
    }
    for (const key in value) {
      const name = prefix + key;
      const inner: unknown = Reflect.get(value, key);
      if (!described[name]?.meaning) unknown.add(`${file}: ${name}`);
      else if (typeof inner === 'object' && parents.has(`${name}.`)) visit(inner, `${name}.`);
    }
  };
  visit(rows, '');
  return [...unknown];
}
