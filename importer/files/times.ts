import { DateTime } from 'luxon';
import { InputError } from '../../contract/errors.js';
import { NS_PER_MS, NS_PER_S, NS_PER_US } from '../../contract/nanoseconds.js';
import { BadRow, quoted } from './bad-row.js';
import { DateReader, type DateSettings } from './dates.js';
import { findTime, type WrittenTime } from './written-time.js';
import { zoneNamed } from './zones.js';

const WEEKDAY = /^(?:[a-z]{3,9},? )?$/i;
/** What Go, Java and JavaScript add after an offset: the zone's name, and a monotonic reading. */
const AFTER_OFFSET = /^(?: [a-z]{3,5}| [+-]\d+| \([a-z ]+\)|\[[\w/+-]+\])?(?: m=\S+)?$/i;
const NUMBER = /^(\d{1,19})(?:\.(\d+))?$/;
const THREE_YEARS_NS = 3n * 365n * 86_400n * NS_PER_S;
const END_OF_TIME_NS = 2n ** 63n;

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

export interface TimeSettings extends DateSettings {
  zone?: string | undefined;
}

/** Reads the times of one file. What is ambiguous is refused, since a guess would shift all of its evidence. */
export class TimeReader {
  /** The calendar is slow, and neighbouring rows share their minute. */
  private readonly minutes = new Map<string, bigint>();
  private readonly dates: DateReader;

  constructor(readonly settings: TimeSettings = {}) {
    this.dates = new DateReader(settings);
  }

  /** A value that is a time and nothing else. */
  read(value: unknown): bigint {
    const text = String(value)
      .trim()
      .replace(/[\u00a0\u202f]/g, ' ');
    const written = NUMBER.test(text) && !/^20\d{12}\b/.test(text) ? undefined : findTime(text);
    if (!written || !WEEKDAY.test(text.slice(0, written.index))) return unixTime(value);
    const rest = text.slice(written.index + written.text.length);
    if (rest === '' || (written.zone && AFTER_OFFSET.test(rest))) return this.of(written);
    if (!/^ [a-z]{2,5}$/i.test(rest)) throw new BadRow(`${quoted(value)} is not a time`);
    throw new InputError(`the zone of ${quoted(text)} is not known. Export times in UTC, or with their offset.`);
  }

  /** Whether a number is a Unix time near the window. Only that tells it from an id or a duration. */
  isNear(count: unknown): boolean {
    try {
      return Math.abs(Number(unixTime(count) - (this.settings.near ?? 0n))) < THREE_YEARS_NS;
    } catch (error) {
      if (error instanceof BadRow) return false;
      throw error;
    }
  }

  of(written: WrittenTime): bigint {
    const { text, date, hour, minute, second, fraction, zone, zoneName } = written;
    const key = `${date} ${hour}:${minute} ${zone ?? zoneName}`;
    let minuteNs = this.minutes.get(key);
    if (minuteNs === undefined) {
      minuteNs = this.minuteOf(written);
      if (this.minutes.size > 10_000) this.minutes.clear();
      this.minutes.set(key, minuteNs);
    }
    if (second > 60) throw new BadRow(`${quoted(text)} is not a time`);
    return minuteNs + BigInt(second + fraction.padEnd(9, '0').slice(0, 9));
  }

  private minuteOf({ text, date, hour, minute, zone: own, zoneName }: WrittenTime): bigint {
    const { zone: stated, onNote } = this.settings;
    if (!own && !zoneName && !stated) {
      throw new InputError(
        `the time ${quoted(text)} has no zone. Give the zone that it was written in, as in "time_zone: UTC" in the incident file or --time-zone Europe/Berlin.`,
      );
    }
    const day = this.dates.read(date);
    const zone = own ?? (zoneName ? zoneNamed(zoneName, day.year, stated) : stated);
    const time = DateTime.fromObject({ ...day, hour, minute }, { zone: zone ?? 'UTC' });
    if (!time.isValid || time.year < 1970 || time.year > 2261) throw new BadRow(`${quoted(text)} is not a time`);
    if (time.getPossibleOffsets().length > 1) {
      throw new InputError(`${quoted(text)} occurs twice in ${zone}. Give the offset as the zone, as in UTC+1.`);
    }
    if (time.hour !== hour % 24) {
      throw new InputError(`${quoted(text)} does not occur in ${zone}, whose clocks skip it. Is the zone right?`);
    }
    if (!own) onNote?.(zoneName ? `${zoneName} is read as ${zone}.` : `Times with no zone are read as ${zone}.`);
    return BigInt(time.toMillis()) * NS_PER_MS;
  }
}
