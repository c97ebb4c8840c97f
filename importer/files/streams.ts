import { createReadStream, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '../../contract/errors.js';
import { isFolder } from '../../contract/folders.js';

/** The longest line or CSV row. The Collector's batches, a line each, are far below it. */
export const MAX_ROW_BYTES = 32 * 1024 * 1024;
const MAX_INPUT_BYTES = 64 * 1024 ** 3;

export interface TextSettings {
  signal?: AbortSignal | undefined;
  encoding?: string | undefined;
  /** Told the first line that is not in the encoding. If it returns, such bytes become U+FFFD. */
  onBadText?: ((line: number) => void) | undefined;
}

export function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

export function unknownEncoding(name: string): string {
  return `"${name}" is not an encoding. Give a name such as windows-1252, utf-16le or shift_jis.`;
}

async function* bytesOf(path: string, signal: AbortSignal | undefined): AsyncGenerator<Buffer> {
  const file = createReadStream(path);
  const stream: Readable = /\.gz$/i.test(path) ? pipeline(file, createGunzip(), () => {}) : file;
  let bytes = 0;
  try {
    for await (const chunk of stream) {
      signal?.throwIfAborted();
      bytes += chunk.length;
      if (bytes > MAX_INPUT_BYTES) throw new Error(`it is over the limit of ${MAX_INPUT_BYTES} bytes`);
      yield chunk;
    }
  } catch (error) {
    signal?.throwIfAborted();
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(`${path}: ${code === 'ENOENT' ? 'no such file' : message}`);
  }
}

const breaksIn = (text: string) => text.match(/\r\n?|\n/g)?.length ?? 0;

/** A file's text, a piece at a time. One that ends in .gz is unzipped. */
export async function* textOf(path: string, settings: TextSettings = {}): AsyncGenerator<string> {
  const { signal, encoding, onBadText } = settings;
  const decoder = new TextDecoder(encoding);
  // A file may hold U+FFFD of its own, so only a strict decoder tells that bytes were bad.
  let strict = onBadText && new TextDecoder(encoding, { fatal: true });
  let [line, before] = [1, ''];
  const decode = (chunk?: Buffer) => {
    const text = decoder.decode(chunk, { stream: chunk !== undefined });
    if (before.endsWith('\r') && text.startsWith('\n')) line--;
    try {
      strict?.decode(chunk, { stream: chunk !== undefined });
    } catch {
      strict = undefined;
      onBadText?.(line + breaksIn(text.slice(0, text.indexOf('\uFFFD'))));
    }
    if (strict) line += breaksIn(text);
    before = text;
    return text;
  };
  for await (const chunk of bytesOf(path, signal)) yield decode(chunk);
  yield decode();
}

/** The start of a file, to tell its format from. */
export async function headOf(path: string, encoding?: string, characters = 256 * 1024): Promise<string> {
  let head = '';
  for await (const text of textOf(path, { encoding })) {
    head += text;
    if (head.length >= characters) break;
  }
  return head;
}

/** Calls `visit` with each line and its number. A line over the limit is given as null. */
export async function eachLine(
  pieces: AsyncIterable<string>,
  visit: (line: string | null, number: number) => void,
): Promise<void> {
  let rest: string | null = '';
  let number = 0;
  let endedInReturn = false;
  for await (const piece of pieces) {
    const [first = '', ...others] = piece.slice(endedInReturn && piece[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
    endedInReturn = piece.endsWith('\r');
    rest = rest === null || rest.length + first.length > MAX_ROW_BYTES ? null : rest + first;
    for (const next of others) {
      visit(rest, ++number);
      rest = next;
    }
  }
  if (rest !== '') visit(rest, ++number);
}

/** The paths in a folder, in one order on every machine, without hidden files. None if it is not a folder. */
export function pathsIn(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => !name.startsWith('.') && name !== '__MACOSX')
    .sort()
    .map((name) => join(folder, name));
}
