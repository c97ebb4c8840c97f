import { type ParsedElementInfo, Tokenizer, TokenParser, TokenType } from '@streamparser/json';
import { InputError } from '../../contract/errors.js';
import { BadRow } from './bad-row.js';
import type { InputFile } from './input-file.js';
import { jsonStartIn } from './json-keys.js';

/** More digits than a float holds: a time in nanoseconds, or Unix seconds with as fine a fraction. */
const LONG = String.raw`-?(?:\d{16,}|\d{10}\.\d{7,})(?![\d.eE])`;
const WHOLE_LONG = new RegExp(`^${LONG}$`);
const MAY_HOLD_LONG = new RegExp(String.raw`[:,[]\s*${LONG}`);
const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Far more than any export has, and far less than overflows the stack. */
const MAX_DEPTH = 200;
const TOO_DEEP = `nested more than ${MAX_DEPTH} deep`;

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

/** Parses one line of JSON. Numbers that a float would round become strings. */
export function parseExactly(line: string): unknown {
  const quote = (token: string) => (WHOLE_LONG.test(token) ? `"${token}"` : token);
  let value: unknown;
  try {
    value = JSON.parse(MAY_HOLD_LONG.test(line) ? line.replace(TOKENS, quote) : line);
  } catch {
    // The parser's own message quotes the line, which may hold a secret.
    throw new BadRow('it is not valid JSON');
  }
  if (line.length > 2 * MAX_DEPTH && isDeeperThan(MAX_DEPTH, value)) throw new BadRow(`it is JSON ${TOO_DEEP}`);
  return value;
}

class ExactTokenizer extends Tokenizer {
  protected override parseNumber(text: string): number {
    return (WHOLE_LONG.test(text) ? text : Number(text)) as number;
  }
}

/** The arrays that make a document large, by their path. */
const LONG_ARRAYS =
  /^(?:|data|data\.result|streams|events|results|(?:result\.|trace\.)?(?:resource(?:Spans|Logs|Metrics)|batches)\.\*\.\w+\.\*\.(?:spans|logRecords|metrics))$/;

/** The document so far, with only this one item in its long array. Undefined if the value is no such item. */
function pieceOf({ value, key, parent, stack }: ParsedElementInfo): unknown {
  if (!Array.isArray(parent) || stack.length > 7 || typeof value !== 'object') return undefined;
  const above = stack.slice(1);
  if (!LONG_ARRAYS.test(above.map((step) => (typeof step.key === 'number' ? '*' : step.key)).join('.')))
    return undefined;
  // Items wait in place if what says whose they are comes after them.
  if (above.length > 2 && !above.some((step) => 'resource' in step.value)) return undefined;
  if (key !== undefined) parent.pop();
  return above.reduceRight<unknown>(
    (inner, step) => {
      if (Array.isArray(step.value)) return [inner];
      return { ...step.value, [String(step.key)]: inner };
    },
    [value],
  );
}

function isOneDocumentALine(head: string): boolean {
  const lines = head.split(/[\r\n]+/, 4).slice(0, -1);
  return lines.some((line) =>
    /^\{\s*"(?:resource\w+|batches|result|data|status|traceI[Dd]|metric|streams?)".*\}\s*$/.test(line),
  );
}

export type DocumentReader = (document: unknown, at: string) => void;

/**
 * Reads the JSON documents of a file: one a line, or laid out in any way. A large document is given in pieces,
 * each of them a document of the same form, so that it is never whole in memory.
 */
export async function eachDocument(file: InputFile, read: DocumentReader): Promise<void> {
  const head = await file.head(8 * 1024 * 1024);
  if (isOneDocumentALine(head)) return file.lines((line, number) => read(parseExactly(line), String(number)));
  let toSkip = Math.max(0, jsonStartIn(head));
  for (const [i, line] of head
    .slice(0, toSkip)
    .split(/\r\n?|\n/)
    .entries()) {
    if (line.trim()) file.unread(i + 1, 'it stands before the JSON');
  }
  const tokenizer = new ExactTokenizer();
  const parser = new TokenParser({ separator: '' });
  let [offset, depth] = [0, 0];
  tokenizer.onToken = (token) => {
    offset = token.offset;
    if (token.token === TokenType.LEFT_BRACE || token.token === TokenType.LEFT_BRACKET) depth++;
    else if (token.token === TokenType.RIGHT_BRACE || token.token === TokenType.RIGHT_BRACKET) depth--;
    if (depth > MAX_DEPTH) throw new InputError(`${file.path}: the JSON is ${TOO_DEEP} near byte ${offset}.`);
    parser.write(token);
  };
  const ready: [unknown, string][] = [];
  parser.onValue = (element) => {
    const piece = element.stack.length === 0 ? element.value : pieceOf(element);
    if (piece !== undefined) ready.push([piece, `byte ${offset}`]);
  };
  const advance = (step: () => void) => {
    try {
      step();
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`${file.path}: the JSON is broken or cut off near byte ${offset}. Save the file again.`);
    }
    for (const [piece, at] of ready.splice(0)) file.row(at, () => read(piece, at));
  };
  for await (const text of file.text()) {
    advance(() => tokenizer.write(text.slice(toSkip)));
    toSkip = Math.max(0, toSkip - text.length);
  }
  advance(() => {
    tokenizer.end();
    parser.end();
  });
}
