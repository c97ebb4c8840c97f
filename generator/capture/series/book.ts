import { type MetricFamily, type ScrapedSeries, seriesName } from '../../../contract/series.js';

export type Heading = Omit<MetricFamily, 'series'>;

/** Labels as a template gives them. */
export const asLabels = (filled: Record<string, string | number>) =>
  Object.fromEntries(Object.entries(filled).map(([label, value]) => [label, `${value}`]));

/** Gathers series under their families. */
export class Book {
  private readonly families = new Map<string, MetricFamily>();
  private readonly known = new Map<string, ScrapedSeries>();

  /** It is made when first asked for. */
  series(heading: Heading, labels: Record<string, string>, suffix = ''): ScrapedSeries {
    const name = heading.name + suffix;
    const key = seriesName({ name, labels });
    let series = this.known.get(key);
    if (!series) {
      series = { name, labels, timesMs: [], values: [] };
      this.known.set(key, series);
      const family = this.families.get(heading.name) ?? { ...heading, series: [] };
      this.families.set(heading.name, family);
      family.series.push(series);
    }
    return series;
  }

  /** In order of name, and without the series that have no sample. */
  all(): MetricFamily[] {
    return [...this.families.values()]
      .map((family) => ({ ...family, series: family.series.filter(({ values }) => values.length > 0) }))
      .filter(({ series }) => series.length > 0)
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }
}

export function add({ timesMs, values }: ScrapedSeries, timeMs: number, value: number): void {
  timesMs.push(timeMs);
  values.push(value);
}
