import { pipeline } from 'node:stream/promises';
import { type Options, parse } from 'csv-parse';
import { InputError } from '../../contract/errors.js';
import type { InputFile } from './input-file.js';
import { MAX_ROW_BYTES } from './streams.js';

export const LENIENT_CSV = {
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  skip_records_with_error: true,
} satisfies Options;

/** Reads each record that is not blank as a row, without holding the file in memory. */
export async function eachRecord(
  file: InputFile,
  read: (cells: string[], line: number) => void,
  options: Pick<Options, 'delimiter' | 'trim'> & { from_line?: number } = {},
): Promise<void> {
  let lastLine = (options.from_line ?? 1) - 1;
  const parser = parse({
    ...LENIENT_CSV,
    ...options,
    max_record_size: MAX_ROW_BYTES,
    on_record(cells: string[], { lines }) {
      const line = lastLine + 1;
      lastLine = lines;
      if (cells.some((cell) => cell.trim())) file.row(line, () => read(cells, line));
      return null;
    },
    on_skip(error) {
      // An open quote swallows every later row, so this is more than one bad row.
      if (error?.code === 'CSV_MAX_RECORD_SIZE') {
        throw new InputError(
          `${file.path}:${lastLine + 1}: a row is over ${MAX_ROW_BYTES} bytes. Is a quote left open?`,
        );
      }
      const swallowed = error?.code === 'CSV_QUOTE_NOT_CLOSED';
      file.unread(lastLine + 1, swallowed ? `a quote is left open, to line ${error.lines}` : `${error?.code}`);
      return undefined;
    },
  });
  await pipeline(file.text(), parser.resume());
}

export type NamedRow = Record<string, string | undefined>;

/** Reads a CSV file whose first line names its columns, `needed` among them. `extra` is the cells past the last. */
export function eachNamedRow(
  file: InputFile,
  needed: string[],
  read: (row: NamedRow, line: number, extra: string[]) => void,
): Promise<void> {
  let header: string[] | undefined;
  return eachRecord(file, (cells, line) => {
    if (header) {
      const row: NamedRow = {};
      for (const [i, name] of header.entries()) row[name] = cells[i];
      return read(row, line, cells.slice(header.length));
    }
    const missing = needed.filter((name) => !cells.includes(name));
    if (missing.length > 0) throw new InputError(`the header lacks ${missing.join(', ')}. It has: ${cells.join(', ')}`);
    header = cells;
  });
}
