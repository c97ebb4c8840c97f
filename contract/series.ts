import { InputError } from './errors.js';

/** One series as it was scraped. A histogram has one for each bucket, and then its sum and its count. */
export interface ScrapedSeries {
  name: string;
  labels: Record<string, string>;
  timesMs: number[];
  values: number[];
}

const TYPES = ['gauge', 'counter', 'unknown', 'histogram'] as const;

/** The series of one metric. A counter's series add `_total` to its name: one that lacks it must be `unknown`. */
export interface MetricFamily {
  name: string;
  type: (typeof TYPES)[number];
  help: string;
  series: ScrapedSeries[];
}

export const SERIES_FIELDS = {
  name: 'The series, as Prometheus scraped it. The file is OpenMetrics text, and its HELP lines say what each measures.',
  labels: 'Which pod, node, route or status it is of.',
  value: 'A counter grows while its process lives, and starts again from 0. The type `unknown` is a counter too.',
  timestamp: 'The time of the scrape, in seconds since 1970.',
};

/** Whether a metric's values are times, in seconds since 1970. */
export const holdsTimes = (name: string) =>
  /(^|_)(start|completion|boot|schedule)_time(_seconds)?$|_timestamp_seconds$|_created$/.test(name);

/** The name that a family is queried by. */
export const queriedName = ({ name, type }: MetricFamily) => (type === 'counter' ? `${name}_total` : name);

const ESCAPES: Record<string, string> = { '\\': '\\\\', '"': '\\"', '\n': '\\n' };
const escaped = (text: string) => text.replace(/[\\"\n]/g, (character) => ESCAPES[character] as string);
const unescaped = (text: string) => text.replace(/\\(.)/g, (_, character) => (character === 'n' ? '\n' : character));

export function seriesName({ name, labels }: Pick<ScrapedSeries, 'name' | 'labels'>): string {
  const pairs = Object.entries(labels).map(([label, value]) => `${label}="${escaped(value)}"`);
  return `${name}{${pairs.join()}}`;
}

/** The samples of series that were scraped together, a scrape at a time, as the format wants of a histogram. */
function samplesText(together: ScrapedSeries[], stamps: Map<number, string>): string {
  const names = together.map((series) => `${seriesName(series)} `);
  let text = '';
  for (const [scrape, timeMs] of (together[0]?.timesMs ?? []).entries()) {
    const stamp = stamps.get(timeMs) ?? ` ${timeMs / 1000}\n`;
    stamps.set(timeMs, stamp);
    for (let i = 0; i < together.length; i++) text += `${names[i]}${together[i]?.values[scrape]}${stamp}`;
  }
  return text;
}

export function formatOpenMetrics(families: readonly MetricFamily[]): Buffer {
  const pieces: Buffer[] = [];
  const stamps = new Map<number, string>();
  for (const { name, type, help, series } of families) {
    pieces.push(Buffer.from(`# HELP ${name} ${escaped(help)}\n# TYPE ${name} ${type}\n`));
    let from = 0;
    for (const [i, one] of series.entries()) {
      if (type === 'histogram' && one.name !== `${name}_count`) continue;
      pieces.push(Buffer.from(samplesText(series.slice(from, i + 1), stamps)));
      from = i + 1;
    }
  }
  return Buffer.concat([...pieces, Buffer.from('# EOF\n')]);
}

const HEADING = /^# (HELP|TYPE) (\w+) (.*)$/;
const LABEL = /(\w+)="((?:[^"\\]|\\.)*)"/g;

function newSeries(written: string): ScrapedSeries {
  const labels = Array.from(written.matchAll(LABEL), ([, label, value = '']) => [label, unescaped(value)]);
  return { name: written.split('{', 1)[0] as string, labels: Object.fromEntries(labels), timesMs: [], values: [] };
}

/** Reads what `formatOpenMetrics` writes: every family has its two headings, and every sample a time. */
export function parseOpenMetrics(text: string, file: string): MetricFamily[] {
  if (!text.endsWith('# EOF\n')) throw new InputError(`${file}: it does not end with "# EOF".`);
  const families: MetricFamily[] = [];
  const known = new Map<string, ScrapedSeries>();
  for (const [i, line] of text.split('\n').slice(0, -2).entries()) {
    const [, heading, name = '', said = ''] = (line.startsWith('#') && HEADING.exec(line)) || [];
    const family = families.at(-1);
    if (heading === 'HELP') families.push(structuredClone({ name, type: 'gauge', help: unescaped(said), series: [] }));
    else if (family && heading) family.type = TYPES.find((type) => type === said) ?? 'gauge';
    else {
      const timeAt = line.lastIndexOf(' ');
      const valueAt = line.lastIndexOf(' ', timeAt - 1);
      const [value, timeS] = [Number(line.slice(valueAt, timeAt)), Number(line.slice(timeAt))];
      if (!family || valueAt < 1 || Number.isNaN(value + timeS))
        throw new InputError(`${file}:${i + 1}: this is neither a heading nor a sample with a time.`);
      const written = line.slice(0, valueAt);
      let series = known.get(written);
      if (!series) {
        // A slice of the text would keep all of it in memory, for as long as the series lives.
        series = newSeries(structuredClone(written));
        known.set(written, series);
        family.series.push(series);
      }
      series.timesMs.push(1000 * timeS);
      series.values.push(value);
    }
  }
  return families;
}
