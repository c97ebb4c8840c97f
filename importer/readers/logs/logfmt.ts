import type { Attributes } from '../../files/input-file.js';

const TOKEN = /\s*(?:([\w.@/-]+)=("[^"\\]*(?:\\.[^"\\]*)*"(?=\s|$)|\S*)|(\S+))/g;

function unquoted(value: string): string {
  if (value.length < 2 || !value.startsWith('"') || !value.endsWith('"')) return value;
  try {
    return JSON.parse(value);
  } catch {
    // Go also writes escapes that JSON lacks, such as \x1b.
    return value.slice(1, -1).replaceAll('\\"', '"');
  }
}

/** The pairs of a line that is written as `key=value key="a value"`. Words with no key go with the pair before. */
export function logfmtPairs(line: string): Attributes | undefined {
  if (!/^[\w.@/-]+=/.test(line)) return undefined;
  const pairs: [string, string][] = [];
  for (const [, key, value = '', word] of line.matchAll(TOKEN)) {
    const last = pairs.at(-1);
    if (key) pairs.push([key, unquoted(value)]);
    else if (last) last[1] += ` ${word}`;
  }
  // A key that comes again was added by the caller, after the logger's own.
  const seen = new Set<string>();
  const renamed = pairs.map(([key, value], i) => [seen.size === seen.add(key).size ? `${key}.again${i}` : key, value]);
  return pairs.length > 1 ? Object.fromEntries(renamed) : undefined;
}
