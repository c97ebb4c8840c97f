const JSON_START = /^[ \t]*(?:\[\s*){0,2}\{\s*"|^\s*(?:\[\s*\]|\{\s*\})\s*$(?![\s\S])/m;
const TOKENS = /"([^"\\\n]*(?:\\.[^"\\\n]*)*)"(\s*:)?|[{}]|\n(?<![[,]\s{1,3})(?=\{")/g;
const MAX_DEPTH = 5;

/** Where the first line that begins a JSON document is, or -1. */
export function jsonStartIn(text: string): number {
  return text.search(JSON_START);
}

/** The keys in some JSON, which may be cut off, as dotted paths. Arrays add no step to a path. */
export function keysIn(json: string): Set<string> {
  const keys = new Set<string>();
  const path: string[] = [];
  for (const [token, key = '', colon] of json.matchAll(TOKENS)) {
    if (token === '{') path.push('');
    else if (token === '}') path.pop();
    // A torn line must not bury the lines after it.
    else if (token === '\n') path.length = 0;
    else if (colon && path.length > 0 && path.length <= MAX_DEPTH) {
      path[path.length - 1] = key;
      keys.add(path.join('.'));
    }
  }
  return keys;
}
