import { parse } from 'csv-parse/sync';
import { InputError } from '../../contract/errors.js';
import { eachRecord, LENIENT_CSV } from './csv.js';
import type { InputFile } from './input-file.js';

const TIME_COLUMN = /^(?:time|timestamp|datetime|date|ts|unixtime(?:stamp)?|eventtime|timegenerated)(?:utc|ms|ns|s)?$/;

/** A table under any title rows, with the rows that the start of its file holds. */
export interface Table {
  line: number;
  delimiter: string;
  header: string[];
  sample: string[][];
}

/** A column's or field's name without case and punctuation. */
export function plainKey(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, '');
}

export function isTimeColumn(name: string): boolean {
  return TIME_COLUMN.test(plainKey(name)) && !/\d\d/.test(name);
}

/** Finds the header, which is the first row that names a time, and the separator that makes it one. */
export function findTable(head: string, timeColumn?: string): Table | undefined {
  const lines = head.split(/\r\n?|\n/, 30);
  for (const [i, text] of lines.entries()) {
    for (const delimiter of [',', ';', '\t', '|']) {
      const options = { ...LENIENT_CSV, delimiter, trim: true };
      let header = parse(text, options)[0] ?? [];
      // CloudWatch's console heads its times with "Label".
      if (header[0] === 'Label' && /^"?Full label/.test(lines[i - 1] ?? '')) {
        if (new Set(header).size < header.length) header = parse(lines[i - 1] ?? '', options)[0] ?? [];
        header[0] = 'time';
      }
      if (header.filter(Boolean).length < 2 || !header.some((name) => name === timeColumn || isTimeColumn(name)))
        continue;
      const rows = parse(head, { ...options, from_line: i + 2 });
      return { line: i + 1, delimiter, header, sample: rows.filter((cells) => isData(cells, header)) };
    }
  }
  return undefined;
}

/** Files that were joined repeat their header, and a table drawn in text has rules. */
function isData(cells: string[], header: string[]): boolean {
  return cells.some((cell, i) => cell && cell !== header[i] && !/^:?-{3,}:?$/.test(cell));
}

export async function tableOf(file: InputFile, timeColumn: string | undefined): Promise<Table> {
  const table = findTable(await file.head(), timeColumn);
  if (!table) {
    throw new InputError(
      `${file.path}: no header has a "time" column. It needs one like time,component,cpu_cores or time,level,message. If the column has another name, give this file "fields: { time: NAME }".`,
    );
  }
  const repeated = table.header.find((name, i) => name && table.header.indexOf(name) < i);
  if (repeated) throw new InputError(`${file.path}:${table.line}: two columns are named "${repeated}". Rename one.`);
  return table;
}

export function eachTableRow(file: InputFile, table: Table, read: (cells: string[], line: number) => void) {
  const { line, delimiter, header } = table;
  const options = { delimiter, from_line: line + 1, trim: true };
  return eachRecord(file, (cells, at) => isData(cells, header) && read(cells, at), options);
}
