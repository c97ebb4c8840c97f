import { createReadStream, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '../../contract/errors.js';
import { isFolder } from '../../contract/folders.js';

/** The longest line or CSV row. The Collector's batches, a line each, are far below it. */
export const MAX_ROW_BYTES = 32 * 1024 * 1024;
const MAX_INPUT_BYTES = 64 * 1024 ** 3;

/** A file's text, a piece at a time. One that ends in .gz is unzipped. */
export async function* textOf(path: string, signal?: AbortSignal): AsyncGenerator<string> {
  const file = createReadStream(path);
  const stream: Readable = path.endsWith('.gz') ? pipeline(file, createGunzip(), () => {}) : file;
  const decoder = new TextDecoder();
  let bytes = 0;
  try {
    for await (const chunk of stream) {
      signal?.throwIfAborted();
      bytes += chunk.length;
      if (bytes > MAX_INPUT_BYTES) throw new Error(`it is over the limit of ${MAX_INPUT_BYTES} bytes`);
      yield decoder.decode(chunk, { stream: true });
    }
  } catch (error) {
    signal?.throwIfAborted();
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(`${path}: ${code === 'ENOENT' ? 'no such file' : message}`);
  }
}

/** The start of a file, to tell its format from. */
export async function headOf(path: string, characters = 256 * 1024): Promise<string> {
  let head = '';
  for await (const text of textOf(path)) {
    head += text;
    if (head.length >= characters) break;
  }
  if (head.slice(0, 100).includes('\0')) throw new InputError(`${path}: this is not UTF-8 text. Save it as UTF-8.`);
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
