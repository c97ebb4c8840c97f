import { DateTime, Info } from 'luxon';
import { InputError } from '../../contract/errors.js';
import { NS_PER_MS, NS_PER_S, NS_PER_US } from '../../contract/nanoseconds.js';
import { BadRow, quoted } from './bad-row.js';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
const DATE = [
  String.raw`\d{4}[-/.]\d\d?[-/.]\d\d?`,
  String.raw`\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)`,
  String.raw`\d\d?[-/ ]${MONTH}[-/ ]\d{4}`,
  String.raw`${MONTH} {1,2}\d\d?(?:,? \d{4})?`,
].join('|');
const CLOCK = String.raw`(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?: ?([ap]m)\b)?`;
const ZONE = String.raw`(?: ?(?:utc|gmt)?([+-]\d\d(?::?\d\d)?)(?!\d)| ?(z|utc|gmt)\b)?`;

/** A date and time, as programs and spreadsheets write one. */
export const WRITTEN_TIME = new RegExp(String.raw`(?<!\d)(${DATE})(?:t|,? {1,2}|:)${CLOCK}${ZONE}`, 'i');
// Go adds the zone's name and a monotonic reading after the offset.
const WHOLE_TIME = new RegExp(String.raw`^(?:[a-z]{3},? )?${WRITTEN_TIME.source}(?: [a-z]{3,5})?(?: m=\S+)?$`, 'i');
const NUMBER = /^(\d{1,19})(?:\.(\d+))?$/;
const END_OF_TIME_NS = 2n ** 63n;

export function isTimeZone(zone: string): boolean {
  return Info.normalizeZone(zone).isValid && !/^(local|system|default)$/i.test(zone);
}

/** A count of units since 1970. Its digits never pass through a float. */
export function unixTime(value: unknown, nsPerUnit?: bigint): bigint {
  const [, whole, fraction = ''] = NUMBER.exec(String(value).trim()) ?? [];
  // From 1973 to 2262, the number of digits tells the unit.
  const unit = nsPerUnit ?? [NS_PER_S, NS_PER_MS, NS_PER_US, 1n][Math.floor(((whole?.length ?? 0) - 9) / 3)];
  if (whole && unit) {
    const timeNs = BigInt(whole) * unit + (BigInt(fraction.padEnd(9, '0').slice(0, 9)) * unit) / NS_PER_S;
    if (timeNs < END_OF_TIME_NS) return timeNs;
  }
  throw new BadRow(`${quoted(value)} is not a time`);
}

export interface TimeSettings {
  zone?: string | undefined;
  dateOrder?: 'day-first' | 'month-first' | undefined;
  /** Gives its year to a date that has none, as in syslog. */
  near?: bigint | undefined;
}

/** Reads the times of one file. What is ambiguous is refused, since a guess would shift all of its evidence. */
export class TimeReader {
  /** The calendar is slow, and neighbouring rows share their minute. */
  private readonly minutes = new Map<string, bigint>();

  constructor(private readonly settings: TimeSettings = {}) {}

  read(value: unknown): bigint {
    const text = String(value).trim();
    const match = WHOLE_TIME.exec(text);
    return match ? this.ofMatch(match) : unixTime(value);
  }

  /** The time in a match of `WRITTEN_TIME`. */
  ofMatch([text, date = '', hour, minute, second = '0', fraction = '', half, offset, utc]: RegExpExecArray): bigint {
    const zone = offset ? `UTC${offset.replace(/(\d\d)(\d\d)/, '$1:$2')}` : utc ? 'UTC' : this.settings.zone;
    if (!zone) {
      throw new InputError(
        `the time ${quoted(text)} has no zone. Give the zone that it was written in, as in "time_zone: UTC" in the incident file or --time-zone Europe/Berlin.`,
      );
    }
    const key = `${date} ${hour}:${minute} ${half} ${zone}`;
    let minuteNs = this.minutes.get(key);
    if (minuteNs === undefined) {
      const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
      const time = DateTime.fromObject({ ...this.day(date), hour: hours, minute: Number(minute) }, { zone });
      if (!time.isValid || time.year < 1970 || time.year > 2261) throw new BadRow(`${quoted(text)} is not a time`);
      if (time.getPossibleOffsets().length > 1) {
        throw new InputError(`${quoted(text)} occurs twice in ${zone}. Give the offset as the zone, as in UTC+1.`);
      }
      minuteNs = BigInt(time.toMillis()) * NS_PER_MS;
      if (this.minutes.size > 10_000) this.minutes.clear();
      this.minutes.set(key, minuteNs);
    }
    if (Number(second) > 60) throw new BadRow(`${quoted(text)} is not a time`);
    return minuteNs + BigInt(second + fraction.padEnd(9, '0').slice(0, 9));
  }

  private day(date: string): { year: number; month: number; day: number } {
    const [a = 0, b = 0, c = 0] = date.match(/\d+/g)?.map(Number) ?? [];
    const name = date.match(/[a-z]{3}/i)?.[0].toLowerCase();
    if (name) {
      const month = 'janfebmaraprmayjunjulaugsepoctnovdec'.indexOf(name) / 3 + 1;
      return { year: b || this.nearestYear(month), month, day: a };
    }
    if (a > 31) return { year: a, month: b, day: c };
    const evident = date.includes('.') || a > 12 || a === b ? 'day-first' : b > 12 ? 'month-first' : undefined;
    const order = this.settings.dateOrder ?? evident;
    if (!order) {
      throw new InputError(
        `the date ${quoted(date)} can be read in two ways. Add "date_order: day-first" or "date_order: month-first" to the incident file.`,
      );
    }
    const year = c < 100 ? 2000 + c : c;
    return order === 'day-first' ? { year, month: b, day: a } : { year, month: a, day: b };
  }

  private nearestYear(month: number): number {
    if (this.settings.near === undefined) throw new BadRow('the date has no year');
    const near = new Date(Number(this.settings.near / NS_PER_MS));
    return near.getUTCFullYear() + Math.round((near.getUTCMonth() + 1 - month) / 12);
  }
}
