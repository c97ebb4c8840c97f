import { z } from 'zod';
import { InputError, unknownName } from '../../contract/errors.js';
import type { Evidence } from '../../contract/evidence.js';
import { groupBy } from '../../contract/group-by.js';
import { queriedName, type ScrapedSeries, seriesName } from '../../contract/series.js';
import { matcher, pattern, scope, timeRange } from './filters.js';
import { aggregate, inSteps, points, type Timed } from './steps.js';
import { defineTool, offset } from './tool.js';

const MOST_VALUES = 8;

const labels = z
  .record(z.string(), z.string().max(200))
  .default({})
  .describe('Only series whose labels match these regular expressions in whole, such as {"pod": "cart-.*"}.');

function selector(wanted: Record<string, string>): (series: ScrapedSeries) => boolean {
  const tests = Object.entries(wanted).map(([label, source]) => [label, matcher(`^(?:${source})$`)] as const);
  return (series) =>
    tests.every(([label, matches]) => matches(Object.hasOwn(series.labels, label) ? `${series.labels[label]}` : ''));
}

function labelsText(series: ScrapedSeries[]): string {
  const pairs = series.flatMap((one) => Object.entries(one.labels)).filter(([label]) => label !== 'le');
  return Array.from(
    groupBy(pairs, ([label]) => label),
    ([label, own]) => {
      const values = [...new Set(own.map(([, value]) => value))];
      return `${label}=${values.length > MOST_VALUES ? `(${values.length} values)` : values.join('|')}`;
    },
  ).join(' ');
}

export const listSeries = defineTool({
  name: 'list_series',
  description: 'The metrics that Prometheus scraped, in order of name. With a pattern: their meanings and labels too.',
  input: z.strictObject({
    pattern: pattern.describe('A regular expression (RE2, any case) that the name must contain.'),
    labels,
    offset,
  }),
  read({ series: families = [] }, query) {
    const [matches, selects] = [matcher(query.pattern), selector(query.labels)];
    const lines = families.flatMap((family) => {
      const series = matches(queriedName(family)) ? family.series.filter(selects) : [];
      const more = query.pattern && `: ${family.help} ${labelsText(series)}`;
      const type = family.type === 'unknown' ? 'counter' : family.type;
      return series.length > 0 ? `${queriedName(family)} (${type})${more ?? ''}` : [];
    });
    return { heading: 'name (type). A histogram has the series NAME_bucket, NAME_sum and NAME_count.', lines };
  },
});

/** A counter's growth in a second. One that falls, or that comes after the first scrape, has started from 0. */
function rateOf({ timesMs, values }: ScrapedSeries, scrapesMs: number[]): Timed {
  const unbornMs = scrapesMs.findLast((timeMs) => timeMs < (timesMs[0] ?? 0));
  const [times, counts] = unbornMs
    ? [
        [unbornMs, ...timesMs],
        [0, ...values],
      ]
    : [timesMs, values];
  const rates = counts.slice(1).map((value, i) => {
    const before = counts[i] ?? 0;
    return (1000 * (value < before ? value : value - before)) / ((times[i + 1] ?? 0) - (times[i] ?? 0));
  });
  return { timesMs: times.slice(1), values: rates };
}

function summed(all: Timed[], [fromMs, toMs]: [number, number]): Timed {
  const sums = new Map<number, number>();
  for (const { timesMs, values } of all)
    for (const [i, timeMs] of timesMs.entries())
      if (timeMs >= fromMs && timeMs <= toMs) sums.set(timeMs, (sums.get(timeMs) ?? 0) + (values[i] ?? 0));
  const timesMs = [...sums.keys()].sort((a, b) => a - b);
  return { timesMs, values: timesMs.map((timeMs) => sums.get(timeMs) ?? 0) };
}

function named({ series: families = [] }: Evidence, name: string): { series: ScrapedSeries[]; counts: boolean } {
  const family = families.find(({ series }) => series.some((one) => one.name === name));
  if (family) return { series: family.series.filter((one) => one.name === name), counts: family.type !== 'gauge' };
  const names = new Set(families.flatMap(({ series }) => series.map((one) => one.name)));
  throw new InputError(unknownName('series', name, names));
}

export const querySeries = defineTool({
  name: 'query_series',
  description:
    "One metric's series in equal steps, one line each. Counters and histograms are shown as rates a second.",
  input: z.strictObject({
    name: z.string().describe('From list_series.'),
    labels,
    by: z.array(z.string()).optional().describe('Add up the series that agree on these labels.'),
    raw: z.boolean().default(false).describe("Give a counter's own values."),
    from: scope.from,
    to: scope.to,
    points,
    aggregate,
    offset,
  }),
  read(evidence, { name, by, raw, ...query }) {
    const { series, counts } = named(evidence, name);
    const grows = counts && !raw;
    const known = new Set(series.flatMap((one) => Object.keys(one.labels)));
    for (const label of by ?? []) if (!known.has(label)) throw new InputError(unknownName('label', label, known));
    const scrapesMs = [...new Set(evidence.metrics.rows.map(({ time }) => Date.parse(time)))].sort((a, b) => a - b);
    const shown = (one: ScrapedSeries) => (grows ? rateOf(one, scrapesMs) : one);
    const range = timeRange(query);
    const kept = (one: ScrapedSeries) =>
      Object.fromEntries(Object.entries(one.labels).filter(([label]) => by?.includes(label) ?? true));
    const groups = groupBy(series.filter(selector(query.labels)), (one) => seriesName({ name: '', labels: kept(one) }));
    const rows = Array.from(groups, ([title, own]) => ({ title, ...summed(own.map(shown), range) }));
    return inSteps(
      `${name}${grows ? ' a second' : ''}`,
      rows.filter(({ values }) => values.length > 0),
      query,
    );
  },
});
