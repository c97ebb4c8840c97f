import { InputError } from '../../contract/errors.js';
import { BadRow, quoted } from './bad-row.js';

export type DecimalMark = '.' | ',';

const MISSING = /^(?:|[+-]?nan|[+-]?inf(?:inity)?|null|undefined|none|no data|n\/?a|#n\/a|-)$/i;
const PLAIN = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}(?:[, '\u00a0\u202f]\d{3})+(?:\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}(?:[. '\u00a0\u202f]\d{3})+(?:,\d*)?$/,
};
/** 1,234 or 1.234: a thousand or so in one country, and just over one in another. */
export const TWO_READINGS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** A measurement as programs write it, or null where it is missing. */
export function measurement(value: unknown): number | null {
  const text = String(value ?? '').trim();
  if (PLAIN.test(text) && Number.isFinite(Number(text))) return Number(text);
  if (MISSING.test(text)) return null;
  throw new BadRow(`${quoted(value)} is not a number`);
}

/** The decimal mark that some cell of a table proves, if any does. */
export function provenDecimalMark(cells: string[]): DecimalMark | undefined {
  const telling = cells.filter((cell) => !TWO_READINGS.test(cell));
  if (telling.some((cell) => /^[+-]?[\d, ]*\.\d+$/.test(cell))) return '.';
  return telling.some((cell) => /^[+-]?[\d. ]*,\d+$/.test(cell)) ? ',' : undefined;
}

/** A measurement as a spreadsheet writes it, with its country's marks. */
export function localMeasurement(cell: string, mark: DecimalMark | undefined): number | null {
  const text = cell.trim().replace('−', '-');
  if (!mark && text.includes(',') && TWO_READINGS.test(text)) {
    throw new InputError(`${quoted(text)} can be read in two ways. Give this file 'decimal: ","' or 'decimal: "."'.`);
  }
  const decimal = mark ?? provenDecimalMark([text]) ?? '.';
  const bare = GROUPED[decimal].test(text) ? text.replace(decimal === '.' ? /[^\d.+-]/g : /[^\d,+-]/g, '') : text;
  return measurement(decimal === ',' ? bare.replace(',', '.') : bare);
}

export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}
