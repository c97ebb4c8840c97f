import { holdsTimes } from './series.js';
import type { Task } from './task.js';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const DAY_S = 86_400;

/** How times are spelt in evidence, to the second. What follows, a fraction or a zone, is left as it is. */
const SPELLINGS = [
  ...['Y-M-DTC', 'Y-M-D C', 'Y/M/D C'],
  // An access log, Redis, syslog and klog. The last two have no year.
  ...['D/N/Y:C', 'D N Y C', 'N E C', 'MD C'],
];
const FIELDS: Record<string, string> = {
  Y: String.raw`\d{4}`,
  M: '[01]\\d',
  D: '[0-3]\\d',
  E: '[ 0-3]\\d',
  N: `(?:${MONTHS.join('|')})`,
  C: String.raw`\d\d:\d\d:\d\d`,
};
const sourceOf = (spelling: string, named: boolean) =>
  spelling.replace(/[YMDENC]/g, (field) => (named ? `(?<${field}>${FIELDS[field]})` : `${FIELDS[field]}`));
const READERS = SPELLINGS.map((spelling) => ({ spelling, pattern: new RegExp(`^${sourceOf(spelling, true)}$`) }));
/** Seconds since 1970, or the first ten digits of a finer count. */
const EPOCH = String.raw`(?<![\w.-])[12]\d{9}(?=(?:\d{3}){0,3}\b)`;
const ANY_TIME = new RegExp(
  String.raw`(?<!\d)(?:${SPELLINGS.map((one) => sourceOf(one, false)).join('|')})|${EPOCH}`,
  'g',
);

/** Moves a case in time by whole seconds: every time in its text, within log lines too. */
export class TimeShift {
  private readonly startS: number;
  private readonly endS: number;
  private readonly known = new Map<string, string>();

  constructor(
    private readonly window: Task['window'],
    readonly seconds: number,
  ) {
    this.startS = Date.parse(window.start) / 1000;
    this.endS = Date.parse(window.end) / 1000;
  }

  static endingNow(window: Task['window']): TimeShift {
    return new TimeShift(window, Math.floor((Date.now() - Date.parse(window.end)) / 1000));
  }

  applied(text: string): string {
    return text.replace(ANY_TIME, (found) => {
      const moved = this.known.get(found) ?? this.moved(found);
      this.known.set(found, moved);
      return moved;
    });
  }

  /** For whole lines of OpenMetrics, where a value may look like a time and not be one. */
  appliedToSeries(text: string): string {
    const later = (seconds: string) => Number(seconds) && Number(seconds) + this.seconds;
    return text.replace(
      /^(\w+)(.* )(\S+) (\S+)$/gm,
      (_, name, labels, value, time) => `${name}${labels}${holdsTimes(name) ? later(value) : value} ${later(time)}`,
    );
  }

  undone(text: string): string {
    const [start, end] = [this.applied(this.window.start), this.applied(this.window.end)];
    return new TimeShift({ start, end }, -this.seconds).applied(text);
  }

  private moved(found: string): string {
    const reader = READERS.find(({ pattern }) => pattern.test(found));
    // A number is taken for a time only if it is near the case's own.
    const isNear = Number(found) > this.startS - DAY_S && Number(found) < this.endS + DAY_S;
    if (!reader) return isNear ? `${Number(found) + this.seconds}` : found;
    const { Y, M, N = '', E, D = E, C } = reader.pattern.exec(found)?.groups ?? {};
    const year = Y ?? (M === '12' || N === 'Dec' ? this.window.start : this.window.end).slice(0, 4);
    const month = M ?? `${MONTHS.indexOf(N) + 1}`.padStart(2, '0');
    const timeMs = Date.parse(`${year}-${month}-${D?.replace(' ', '0')}T${C}Z`);
    if (Number.isNaN(timeMs)) return found;
    const [y = '', m = '', d = '', c = ''] = new Date(timeMs + 1000 * this.seconds).toISOString().split(/[-T.]/);
    const values: Record<string, string | undefined> = {
      Y: y,
      M: m,
      N: MONTHS[Number(m) - 1],
      D: d,
      E: d.replace(/^0/, ' '),
      C: c,
    };
    return reader.spelling.replace(/[YMDENC]/g, (field) => `${values[field]}`);
  }
}
