import { InputError } from '../../contract/errors.js';
import type { FileEntry } from '../../contract/incident.js';
import { NS_PER_MS } from '../../contract/nanoseconds.js';
import { BadRow, quoted } from './bad-row.js';

export interface DateSettings {
  dateOrder?: FileEntry['date_order'];
  /** Gives its year to a date that has none, as in syslog, and tells which end of 26/04/07 is the year. */
  near?: bigint | undefined;
  /** Told what was taken from `near`. */
  onNote?: ((note: string) => void) | undefined;
}

export interface Day {
  year: number;
  month: number;
  day: number;
}

const HALF_YEAR_MS = 183 * 86_400_000;
const msOf = ({ year, month, day }: Day) => Date.UTC(year, month - 1, day);
const exists = (date: Day) => date.month >= 1 && date.month <= 12 && new Date(msOf(date)).getUTCDate() === date.day;
const fullYear = (year: number) => (year < 100 ? 2000 + year : year);

/** Reads the dates of one file. */
export class DateReader {
  /** Where the file's two-digit years stand, once a date has shown it. */
  private yearIsFirst: boolean | undefined;

  constructor(private readonly settings: DateSettings) {}

  read(date: string): Day {
    const parts = (/^\d+$/.test(date) ? /^(\d\d|\d{4})(\d\d)(\d\d)$/.exec(date)?.slice(1) : date.match(/\d+/g)) ?? [];
    const [a = 0, b = 0, c] = parts.map(Number);
    const name = date.match(/[a-z]{3}/i)?.[0].toLowerCase();
    if (name) {
      const month = 'janfebmaraprmayjunjulaugsepoctnovdec'.indexOf(name) / 3 + 1;
      const yearFirst = { year: fullYear(a), month, day: b };
      if (a > 31) return yearFirst;
      // Beside a month's name, the day nearly always comes first.
      if (parts.length > 1 && b < 32 && /^\d/.test(date)) {
        const isLikelier = this.isNear(yearFirst) && !this.isNear({ year: fullYear(b), month, day: a });
        if (this.settings.dateOrder ? this.settings.dateOrder === 'year-first' : isLikelier) return yearFirst;
      }
      return { year: parts.length > 1 ? fullYear(b) : this.nearestYear(month), month, day: a };
    }
    if (c === undefined) {
      // With a dash it is ISO 8601 less the year, as Android and klog write it.
      const [month, day] = date.includes('-') || !this.dayIsFirst(date, a, b, false) ? [a, b] : [b, a];
      return { year: this.nearestYear(month), month, day };
    }
    const yearFirst = { year: fullYear(a), month: b, day: c };
    if (a > 31 || (c < 100 && parts[0]?.length === 2 && this.beginsWithYear(date, yearFirst, [a, b, c])))
      return yearFirst;
    const [month, day] = this.dayIsFirst(date, a, b, date.includes('.')) ? [b, a] : [a, b];
    return { year: fullYear(c), month, day };
  }

  private dayIsFirst(date: string, a: number, b: number, byCustom: boolean): boolean {
    const { dateOrder } = this.settings;
    if (dateOrder === 'day-first' || dateOrder === 'month-first') return dateOrder === 'day-first';
    if (byCustom || a > 12 || a === b) return true;
    if (b > 12) return false;
    throw new InputError(
      `the date ${quoted(date)} can be read in two ways. Add "date_order: day-first" or "date_order: month-first" to the incident file.`,
    );
  }

  private beginsWithYear(date: string, yearFirst: Day, [a, b, c]: [number, number, number]): boolean {
    const { dateOrder, onNote } = this.settings;
    if (dateOrder) return dateOrder === 'year-first';
    if (this.yearIsFirst !== undefined) return this.yearIsFirst;
    const year = fullYear(c);
    const yearLast = [
      { year, month: b, day: a },
      { year, month: a, day: b },
    ].filter(exists);
    if (!exists(yearFirst) || yearLast.length === 0) return exists(yearFirst);
    if (yearLast.every((other) => msOf(other) === msOf(yearFirst))) return true;
    if (this.isNear(yearFirst) === yearLast.some((day) => this.isNear(day))) {
      throw new InputError(
        `the date ${quoted(date)} can be read in two ways, with its year first or last. Add "date_order: year-first", "day-first" or "month-first" to the incident file.`,
      );
    }
    this.yearIsFirst = this.isNear(yearFirst);
    onNote?.(
      `${quoted(date)} is read with its year ${this.yearIsFirst ? 'first' : 'last'}, since only that is near the window. "date_order" overrides it.`,
    );
    return this.yearIsFirst;
  }

  private isNear(day: Day): boolean {
    const { near } = this.settings;
    return near !== undefined && Math.abs(msOf(day) - Number(near / NS_PER_MS)) < HALF_YEAR_MS;
  }

  private nearestYear(month: number): number {
    if (this.settings.near === undefined) throw new BadRow('the date has no year');
    this.settings.onNote?.('Dates with no year are given the one that is nearest to the window.');
    const near = new Date(Number(this.settings.near / NS_PER_MS));
    return near.getUTCFullYear() + Math.round((near.getUTCMonth() + 1 - month) / 12);
  }
}
