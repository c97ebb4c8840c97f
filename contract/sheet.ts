import { statSync } from 'node:fs';
import { type Info, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { z } from 'zod';
import { InputError } from './errors.js';
import { parseJson, readText } from './json-files.js';
import { cutDeep } from './nesting.js';

const MAX_SHEET_BYTES = 200 * 1024 * 1024;
const SEPARATORS = [',', ';', '\t', '|'];
/** The header is looked for among this many lines that hold something. */
const MAX_TITLE_LINES = 50;

export interface SheetRow<T> {
  line: number;
  /** `path:line`, to begin an error about this row. */
  where: string;
  value: T;
}

interface RawRow {
  line: number;
  cells: [name: string, cell: unknown][];
}

/** A numeric cell: a JSON number, or text such as `2`, `0.8`, `0,8` or `80%`. Use as `sheetNumber(z.number().int())`. */
export function sheetNumber<S extends z.ZodType>(schema: S) {
  return z.preprocess((cell, context) => {
    const [, digits, percent] = (typeof cell === 'string' && /^([+-]?[\d.,]+(?:e[+-]?\d+)?)\s*(%?)$/i.exec(cell)) || [];
    if (digits === undefined) return cell;
    if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(digits)) {
      context.addIssue({
        code: 'custom',
        message: 'the comma could mark thousands or decimals; leave it out or use a point',
      });
    }
    const value = Number(digits.replace(',', '.')) / (percent ? 100 : 1);
    return Number.isNaN(value) ? cell : value;
  }, schema);
}

/**
 * Reads a user's table: CSV as a spreadsheet saves it, or JSON Lines. The schema's keys are the columns, matched
 * whatever their case and punctuation, and those that are not optional must be in the header. Cells are trimmed,
 * an empty or null one is undefined, and other columns are ignored.
 */
export function readSheet<S extends z.ZodObject>(path: string, schema: S): SheetRow<z.output<S>>[] {
  const bytes = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (bytes > MAX_SHEET_BYTES) throw new InputError(`${path}: ${bytes} bytes is over the limit of ${MAX_SHEET_BYTES}.`);
  // A table that a model wrote often keeps its code fence.
  const text = readText(path)
    .replace(/\r\n?/g, '\n')
    .replace(/^```\w*(\n[\s\S]*\n)```\s*$/, '$1');
  if (text.includes('\0')) throw new InputError(`${path}: this is not UTF-8 text. Save it as "CSV UTF-8".`);
  if (/^\s*\[\s*\{/.test(text)) throw new InputError(`${path}: this is a JSON array. Write one object a line instead.`);
  const columns = new Map(Object.keys(schema.shape).map((name) => [plainName(name), name]));
  const required = Object.keys(schema.shape).filter((name) => !z.safeParse(schema.shape[name], undefined).success);
  const rows = /^\s*\{/.test(text) ? jsonRows(text, path) : csvRows(text, path, required);
  return rows.map(({ line, cells }) => {
    const where = `${path}:${line}`;
    const fields = new Map<string, unknown>();
    for (const [name, raw] of cells) {
      const column = columns.get(plainName(name));
      if (column === undefined) continue;
      if (fields.has(column)) throw new InputError(`${where}: there are two ${column} columns. Remove one.`);
      const cell = typeof raw === 'string' ? raw.trim() : raw;
      if (typeof cell === 'string' && cell.includes('\uFFFD')) {
        throw new InputError(`${where}: ${column} is not UTF-8 text. Save the file as "CSV UTF-8".`);
      }
      fields.set(column, cell === '' || cell === null ? undefined : cell);
    }
    const parsed = schema.safeParse(Object.fromEntries(fields));
    if (parsed.success) return { line, where, value: parsed.data };
    const problems = parsed.error.issues.map(({ path: at, message }) => {
      const found = fields.get(String(at[0]));
      if (at.length === 0) return message;
      return found === undefined
        ? `${at.join('.')} is empty`
        : `${at.join('.')}: ${message} (found ${JSON.stringify(cutDeep(found)).slice(0, 80)})`;
    });
    throw new InputError(`${where}: ${problems.slice(0, 3).join('; ')}.`);
  });
}

/** A cell that a spreadsheet would take for a formula, with an apostrophe before it. */
export function guardCell<T>(cell: T): T | string {
  return typeof cell === 'string' && /^'*\s*[=+\-@＝＋－＠]/.test(cell) ? `'${cell}` : cell;
}

export function unguardCell(cell = ''): string {
  return cell.replace(/^'(?='*\s*[=+\-@＝＋－＠])/, '');
}

/** CSV for a spreadsheet. Text that would be taken for a formula gets a leading apostrophe, which readSheet drops. */
export function formatSheet(rows: readonly (readonly (string | number | boolean | null | undefined)[])[]): string {
  // Quotes keep text in one cell where a spreadsheet splits on semicolons or tabs.
  return stringify(
    rows.map((row) => row.map(guardCell)),
    { bom: true, quoted_match: /[;\t|\r]/, cast: { boolean: String } },
  );
}

function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function jsonRows(text: string, path: string): RawRow[] {
  const object = z.record(z.string(), z.unknown());
  return text
    .split('\n')
    .flatMap((row, i) =>
      row.trim() ? [{ line: i + 1, cells: Object.entries(parseJson(row, object, `${path}:${i + 1}`)) }] : [],
    );
}

function csvRows(text: string, path: string, required: string[]): RawRow[] {
  const lines = text.split('\n');
  const { index, delimiter, names } = findHeader(lines, path, required);
  const plainHeader = names.map(plainName).join();
  let records: { record: string[]; info: Info }[];
  try {
    // Title lines are blanked, not cut, so that the parser's line numbers stay the file's.
    const body = '\n'.repeat(index + 1) + lines.slice(index + 1).join('\n');
    records = parse(body, { ...LENIENT, delimiter, info: true }) as unknown as typeof records;
  } catch (error) {
    throw new InputError(`${path}: ${(error as Error).message}. Look for a quotation mark that is not closed.`);
  }
  return records.flatMap(({ record, info }) => {
    if (record.every((cell) => !cell.trim()) || record.map(plainName).join() === plainHeader) return [];
    const line = info.lines - (record.join('').split('\n').length - 1);
    if (record.slice(names.length).some((cell) => cell.trim())) {
      throw new InputError(
        `${path}:${line}: ${record.length} cells under a header of ${names.length}. Put quotes around text that holds ${JSON.stringify(delimiter)}.`,
      );
    }
    return [{ line, cells: names.map((name, i): [string, unknown] => [name, unguardCell(record[i])]) }];
  });
}

const LENIENT = { relax_column_count: true, relax_quotes: true, skip_empty_lines: true, trim: true };

/** The header is the first line that, with some separator, names every required column. */
function findHeader(lines: string[], path: string, required: string[]) {
  let closest = { index: 0, names: [] as string[], missing: required };
  let seen = 0;
  for (const [index, line] of lines.entries()) {
    if (!plainName(line)) continue;
    if (seen++ > MAX_TITLE_LINES) break;
    for (const delimiter of SEPARATORS) {
      const [names = []] = parse(line, { ...LENIENT, delimiter, skip_records_with_error: true });
      const missing = required.filter((name) => !names.some((found) => plainName(found) === plainName(name)));
      if (missing.length === 0 && (names.length > 1 || !/[,;\t|]/.test(line))) return { index, delimiter, names };
      if (missing.length < closest.missing.length) closest = { index, names, missing };
    }
  }
  if (seen === 0) throw new InputError(`${path}: the file is empty.`);
  const found = closest.names.length ? ` has ${closest.names.join(', ').slice(0, 200)}, but` : '';
  throw new InputError(
    `${path}:${closest.index + 1}: the header${found} lacks ${closest.missing.join(' and ')}. It needs the columns: ${required.join(', ')}.`,
  );
}
