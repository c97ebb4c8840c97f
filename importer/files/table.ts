import { parse } from 'csv-parse/sync';
import { InputError } from '../../contract/errors.js';
import { eachRecord, LENIENT_CSV } from './csv.js';
import type { InputFile } from './input-file.js';
import { lacksZone, splitZone, withZone } from './zone-beside.js';

const TIME_COLUMN = /^(?:time|timestamp|datetime|date|ts|unixtime(?:stamp)?|eventtime|timegenerated)(?:utc|ms|ns|s)?$/;

/** A table under any title rows, with the rows that the start of its file holds. */
export interface Table {
  line: number;
  delimiter: string;
  header: string[];
  sample: string[][];
  /** The columns that hold times, each with any zone that its name states. */
  clocks: { column: number; zone?: string | undefined }[];
  /** The column that holds each row's zone, or -1. */
  zoneColumn: number;
}

/** A column's or field's name without case and punctuation. */
export function plainKey(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, '');
}

export function isTimeColumn(name: string): boolean {
  return TIME_COLUMN.test(plainKey(name)) && !/\d\d/.test(name);
}

/** A header's times and their zones. The names that it returns are without the zones. */
function timesIn(written: string[], timeColumn: string | undefined): Pick<Table, 'header' | 'clocks'> {
  const header = [...written];
  const clocks = written.flatMap((whole, column) => {
    const { name, zone } = splitZone(whole);
    if (whole === timeColumn || isTimeColumn(whole)) return { column, zone };
    if (!isTimeColumn(name)) return [];
    header[column] = header.includes(name) ? '' : name;
    return { column, zone };
  });
  return { header, clocks };
}

/** Beside times that have their own zone, a column of zones is about something else. */
function withZoneColumn(table: Omit<Table, 'zoneColumn'>): Table {
  const { header, clocks, sample } = table;
  const isNeeded = clocks.some(({ column, zone }) => !zone && lacksZone(sample[0]?.[column] ?? ''));
  const zoneColumn = isNeeded ? header.findIndex((name) => /^(?:timezone|tz)$/.test(plainKey(name))) : -1;
  return { ...table, zoneColumn, header: header.map((name, i) => (i === zoneColumn ? '' : name)) };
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
      const times = timesIn(header, timeColumn);
      if (header.filter(Boolean).length < 2 || times.clocks.length === 0) continue;
      const rows = parse(head, { ...options, from_line: i + 2 });
      return withZoneColumn({
        line: i + 1,
        delimiter,
        ...times,
        sample: rows.filter((cells) => isData(cells, header)),
      });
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
  const { line, delimiter, header, clocks, zoneColumn } = table;
  const options = { delimiter, from_line: line + 1, trim: true };
  const readRow = (cells: string[], at: number) => {
    if (!isData(cells, header)) return;
    for (const { column, zone = cells[zoneColumn] } of clocks)
      if (zone) cells[column] = withZone(cells[column] ?? '', zone);
    read(cells, at);
  };
  return eachRecord(file, readRow, options);
}
