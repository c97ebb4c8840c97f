import { z } from 'zod';
import { unknownName } from './errors.js';

/** Words a schema's complaints for someone who typed YAML. A schema's own message comes before these. */
export const yamlWording: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'unrecognized_keys') return unknownKey(issue.keys[0] ?? '', keysOf(issue.inst));
  if (issue.code === 'invalid_type') return wrongType(issue.expected, issue.input);
  return undefined;
};

function keysOf(schema: unknown): string[] {
  if (schema instanceof z.ZodObject) return Object.keys(schema.shape);
  return schema instanceof z.ZodRecord && schema.keyType instanceof z.ZodEnum ? schema.keyType.options.map(String) : [];
}

function unknownKey(key: string, known: string[]): string {
  // Between braces, "0,5" is the value 0 and then the key 5.
  if (/^\d+$/.test(key)) return `unknown key "${key}". A comma ends a value: write numbers as 0.5 or 1000.`;
  if (key.includes('\u00A0')) return `unknown key "${key}". It holds a no-break space: type plain spaces.`;
  if (key.includes(':')) return `unknown key "${key}". Put a space after the colon.`;
  return unknownName('key', key, known);
}

const NEEDED: Record<string, string> = {
  number: 'a plain number such as 1500 or 0.5, with no unit or quotes',
  int: 'a whole number',
  boolean: 'true or false',
  string: 'text',
  array: 'a list, as in [a, b]',
  object: 'keys with values, as in { key: value }',
  record: 'keys with values, as in { key: value }',
};

function wrongType(expected: string, input: unknown): string | undefined {
  const needed = NEEDED[expected];
  if (!needed) return undefined;
  if (input === null) return `has no value. It needs ${needed}.`;
  if (Array.isArray(input)) return `needs ${needed}, not a list.`;
  if (typeof input === 'object') return `needs ${needed}, not keys with values.`;
  if (expected === 'string') return 'needs text, so put it in quotes';
  if (expected === 'number' && String(input).endsWith('%')) {
    return 'needs a number with no "%": 10% is 0.1 as a share, and 10 as points or a weight';
  }
  return `needs ${needed}`;
}
