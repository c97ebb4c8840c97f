import { sum } from '../../../contract/averages.js';
import type { ScrapedSeries } from '../../../contract/series.js';
import { ROUTE_BOUNDS_US, type RouteCount } from '../../../simulator/telemetry/routes.js';
import { recordingOf } from '../world/calls.js';
import { allFilled } from '../world/variables.js';
import { add, asLabels, type Book } from './book.js';
import { headStartS, startOf, type Target } from './target.js';

/** The series of one histogram: its buckets, its sum and its count. */
interface Histogram {
  series: ScrapedSeries[];
  keptUs: number[];
  unitUs: number;
}

/** Of the bounds that are counted. Fewer are kept of a client's, as is usual, since there are many more of them. */
const SERVER_BOUNDS_US = [5, 25, 50, 100, 250, 500, 1000, 2500].map((ms) => 1000 * ms);
const CLIENT_BOUNDS_US = [10, 100, 500, 2500].map((ms) => 1000 * ms);

function histogramOf(book: Book, { world, component, instance }: Target, route: RouteCount): Histogram | null {
  const { side, moment } = recordingOf(world, { ...route, component, instance }) ?? {};
  if (!side?.histogram || !moment) return null;
  const { name, help } = side.histogram;
  const heading = { name, help, type: 'histogram' } as const;
  const labels = asLabels(allFilled({ ...world.cast.of(component).stack.labels, ...side.histogram.labels }, moment));
  const unitUs = name.endsWith('_seconds') ? 1e6 : 1000;
  const keptUs = route.peer ? CLIENT_BOUNDS_US : SERVER_BOUNDS_US;
  const bounds = keptUs.map((us) => (us % unitUs === 0 ? (us / unitUs).toFixed(1) : `${us / unitUs}`));
  const buckets = [...bounds, '+Inf'].map((le) => book.series(heading, { ...labels, le }, '_bucket'));
  return {
    series: [...buckets, book.series(heading, labels, '_sum'), book.series(heading, labels, '_count')],
    keptUs,
    unitUs,
  };
}

/** Adds a route's counts to a scrape's. Routes that the labels do not tell apart share a histogram. */
function count({ series, keptUs, unitUs }: Histogram, timeMs: number, buckets: number[], sumUs: number): void {
  const upTo = (boundUs: number) => sum(buckets.slice(0, 1 + ROUTE_BOUNDS_US.indexOf(boundUs)));
  const values = [...keptUs.map(upTo), sum(buckets), Math.round(sumUs / 1000) / (unitUs / 1000), sum(buckets)];
  for (const [i, one] of series.entries()) {
    const value = values[i] ?? 0;
    const last = one.values.length - 1;
    if (one.timesMs[last] !== timeMs) add(one, timeMs, value);
    else one.values[last] = Math.round(1000 * ((one.values[last] as number) + value)) / 1000;
  }
}

/** The histograms of the calls that an instance served and made. */
export function writeHistograms(book: Book, target: Target): void {
  const histograms = new Map<string, Histogram | null>();
  const keyOf = ({ kind, peer, name, code, failure }: RouteCount) => `${kind} ${peer} ${name} ${code} ${failure}`;
  const first = target.scrapes[0]?.sample;
  // A process that had long been running is taken to have done all along what it did until its first scrape.
  const earlier = new Map(first?.counters?.process?.routes?.map((route) => [keyOf(route), route]));
  const times = first ? Math.round((1e6 * headStartS(target, first)) / first.timeUs) : 0;
  for (const { sample, timeMs } of target.scrapes) {
    if (!timeMs) continue;
    for (const route of sample.counters?.process?.routes ?? []) {
      const key = keyOf(route);
      if (!histograms.has(key)) histograms.set(key, histogramOf(book, target, route));
      const histogram = histograms.get(key);
      const base = first && startOf(first) === startOf(sample) ? earlier.get(key) : undefined;
      const buckets = route.buckets.map((own, i) => own + times * (base?.buckets[i] ?? 0));
      if (histogram) count(histogram, timeMs, buckets, route.sumUs + times * (base?.sumUs ?? 0));
    }
  }
}
