import { DateTime } from 'luxon';
import { InputError } from '../../contract/errors.js';
import { isoOfNs, NS_PER_S, nsOfIso } from '../../contract/nanoseconds.js';
import { BadRow } from '../files/bad-row.js';
import { DateReader } from '../files/dates.js';
import { findTime } from '../files/written-time.js';

const DAY_S = 86_400;
const YEAR_S = 365 * DAY_S;
/** Unix times, and dates and clocks that stand alone. */
const PARTS =
  /(?<![\w.])(\d{10})(?:\d{3}){0,3}(?!\w)|(?<!\d)(\d{4}-\d\d-\d\d)(?!\d)|(?<![\d:])([01]\d|2[0-3]):([0-5]\d):([0-5]\d)(?![\d:])/g;
const TEXT_FIELDS = ['message', 'name', 'summary'];

/** Moves one case back in time, by whole seconds, with the times that its text quotes. */
export class TimeShift {
  readonly seconds: number;

  /** `lot` is a secret in hex. The time of day moves too, since it alone can tell a case from its fellows. */
  constructor(
    lot: string,
    private readonly nearNs: bigint,
  ) {
    this.seconds = -(YEAR_S + (Number.parseInt(lot.slice(0, 12), 16) % (3 * YEAR_S)));
  }

  iso(time: string): string {
    return isoOfNs(nsOfIso(time) + BigInt(this.seconds) * NS_PER_S);
  }

  /** Lines of metrics.csv. */
  *table(lines: Iterable<string>): Generator<string> {
    for (const line of lines) yield line.replace(/^\d[^,]+/, (time) => this.iso(time));
  }

  /** Lines of logs, spans or changes. */
  *rows(lines: Iterable<string>): Generator<string> {
    for (const line of lines) {
      const row = JSON.parse(line);
      for (const key of ['time', 'start']) if (row[key]) row[key] = this.iso(row[key]);
      for (const key of TEXT_FIELDS) if (row[key]) row[key] = this.text(row[key]);
      for (const [name, value] of Object.entries(row.attributes ?? {})) {
        if (typeof value === 'string') row.attributes[name] = this.text(value);
        if (typeof value === 'number') row.attributes[name] = Number(this.text(String(value)));
      }
      yield JSON.stringify(row);
    }
  }

  /** A date with a clock comes out as ISO 8601, in the zone that it had. */
  text(text: string): string {
    let [moved, rest] = ['', text];
    for (let written = findTime(rest); written; written = findTime(rest)) {
      const { index, date, hour, minute, second, fraction, zone, zoneName } = written;
      const time = this.moved({ ...this.dayOf(date), hour, minute, second });
      const zoneText = zone === 'UTC' ? 'Z' : (zone ?? zoneName)?.replace(/^/, ' ');
      const iso = `${time.toFormat("yyyy-MM-dd'T'HH:mm:ss")}${fraction && `.${fraction}`}${zoneText ?? ''}`;
      moved += this.parts(rest.slice(0, index)) + (time.isValid ? iso : '<time>');
      rest = rest.slice(index + written.text.length);
    }
    return moved + this.parts(rest);
  }

  private dayOf(date: string) {
    try {
      return new DateReader({ near: this.nearNs }).read(date);
    } catch (error) {
      if (error instanceof InputError || error instanceof BadRow) return { month: 0 };
      throw error;
    }
  }

  private moved(time: Parameters<typeof DateTime.fromObject>[0]): DateTime {
    return DateTime.fromObject(time, { zone: 'UTC', locale: 'en-US' }).plus({ seconds: this.seconds });
  }

  private parts(text: string): string {
    const nearS = Number(this.nearNs / NS_PER_S);
    return text.replace(
      PARTS,
      (whole, unix?: string, date?: string, hour?: string, minute?: string, second?: string) => {
        if (unix) return Math.abs(+unix - nearS) < YEAR_S ? `${+unix + this.seconds}${whole.slice(10)}` : whole;
        if (!date)
          return this.moved({ hour: Number(hour), minute: Number(minute), second: Number(second) }).toFormat(
            'HH:mm:ss',
          );
        // At the incident's time of day, so that its own date stays its own.
        const day = DateTime.fromISO(date, { zone: 'UTC' }).plus({ seconds: (nearS % DAY_S) + this.seconds });
        return day.toISODate() ?? whole;
      },
    );
  }
}
