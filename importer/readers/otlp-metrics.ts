import { z } from 'zod';
import { BadRow, checked } from '../files/bad-row.js';
import type { InputFile, Measurements } from '../files/input-file.js';
import { measurement } from '../files/numbers.js';
import { unixTime } from '../files/times.js';
import { labelSuffix } from './labels.js';
import { attributesOf, enumOf, list, numeric, type originOf } from './otlp-values.js';

const series = z
  .object({ dataPoints: list, aggregationTemporality: numeric.optional(), isMonotonic: z.boolean().optional() })
  .optional();
const metricSchema = z.object({
  name: z.string().min(1),
  unit: z.string().optional(),
  description: z.string().optional(),
  gauge: series,
  sum: series,
  histogram: series,
  exponentialHistogram: series,
  summary: series,
});

const counts = z.array(z.coerce.number()).default([]);
const pointSchema = z.object({
  timeUnixNano: numeric,
  attributes: list,
  asDouble: numeric.optional(),
  asInt: numeric.optional(),
  count: numeric.optional(),
  sum: numeric.optional(),
  bucketCounts: counts,
  explicitBounds: counts,
  scale: z.number().default(0),
  zeroCount: z.coerce.number().default(0),
  positive: z.object({ offset: z.number().default(0), bucketCounts: counts }).optional(),
  quantileValues: z.array(z.object({ quantile: z.number().default(0), value: numeric.default(0) })).default([]),
});
type Point = z.infer<typeof pointSchema>;

/** A point's totals. `buckets` gives each bucket's count by its upper bound. */
interface Totals {
  timeNs: bigint;
  count: number;
  sum: number | null;
  buckets: Map<number, number>;
  scale: number;
}

function bucketsOf({ bucketCounts, explicitBounds, positive, scale, zeroCount }: Point): Map<number, number> {
  if (!positive) return new Map(bucketCounts.map((count, i) => [explicitBounds[i] ?? Infinity, count]));
  const bound = (i: number) => 2 ** ((positive.offset + i + 1) / 2 ** scale);
  return new Map([
    [0, zeroCount],
    [bound(-1), 0],
    ...positive.bucketCounts.map((count, i) => [bound(i), count] as const),
  ]);
}

/** Interpolates within a bucket, as Prometheus does. */
function quantile(buckets: [number, number][], share: number): number | null {
  let rank = share * buckets.reduce((sum, [, count]) => sum + count, 0);
  let lower = 0;
  for (const [upper, count] of buckets) {
    if (count > 0 && rank <= count) return upper === Infinity ? lower : lower + ((upper - lower) * rank) / count;
    rank -= count;
    lower = upper;
  }
  return null;
}

/** Turns OTLP's points into columns. Running totals show little, so each interval's own figures stand beside them. */
export class OtlpMetrics {
  private readonly earlier = new Map<string, Totals>();

  constructor(private readonly file: InputFile) {}

  read(raw: unknown, { component, instance = component }: ReturnType<typeof originOf>, at: string): void {
    const { name, unit = '', description, ...kinds } = checked(metricSchema, raw);
    const [data] = Object.values(kinds);
    if (!data) throw new BadRow(`the metric "${name}" has no data`);
    const cumulative =
      Boolean(kinds.summary) || enumOf(data.aggregationTemporality, ['unspecified', 'delta', 'cumulative']) === 2;
    for (const rawPoint of data.dataPoints ?? []) {
      this.file.row(at, () => {
        const point = checked(pointSchema, rawPoint);
        const timeNs = unixTime(point.timeUnixNano, 1n);
        const labels = labelSuffix(attributesOf(point.attributes));
        const values: Measurements = [];
        const put = (suffix: string, value: number | null, itsUnit: string, what = '') => {
          if (value === null) return;
          values.push([name + suffix + labels, value]);
          const meaning = [description || 'As the source recorded it.', what].filter(Boolean).join(' ');
          this.file.describeMetric(name + suffix + labels, itsUnit || 'not stated', meaning);
        };
        const running = cumulative ? '(A running total.)' : '';
        const single = measurement(point.asDouble ?? point.asInt);
        const count = single ?? measurement(point.count) ?? 0;
        const totals = { timeNs, count, sum: measurement(point.sum), buckets: bucketsOf(point), scale: point.scale };
        const key = JSON.stringify([component, instance, name, labels]);
        const isCount = kinds.sum ? data.isMonotonic : !kinds.gauge;
        const before = cumulative && isCount ? this.swap(key, totals) : undefined;
        const perSecond = before ? (count - before.count) / (Number(timeNs - before.timeNs) / 1e9) : null;
        put('.per_s', perSecond, '1/s', '(Its rate since the point before.)');
        if (kinds.gauge || kinds.sum) put('', single, unit, isCount ? running : '');
        else {
          put('.count', count, 'count', running);
          put('.sum', totals.sum, unit, running);
          for (const { quantile, value } of point.quantileValues)
            put(`.p${+(quantile * 100).toFixed(3)}`, measurement(value), unit);
          const inInterval = cumulative && !before ? 0 : count - (before?.count ?? 0);
          if (inInterval > 0 && totals.sum !== null) {
            put('.mean', (totals.sum - (before?.sum ?? 0)) / inInterval, unit, '(The mean of the interval.)');
          }
          if (inInterval > 0 && (!before || before.scale === point.scale)) {
            const added = [...totals.buckets].map(([bound, n]): [number, number] => [
              bound,
              n - (before?.buckets.get(bound) ?? 0),
            ]);
            for (const p of [50, 95, 99])
              put(`.p${p}`, quantile(added, p / 100), unit, '(Of the interval, estimated from buckets.)');
          }
        }
        this.file.metrics(timeNs, component, instance, values);
      });
    }
  }

  /** The series' point before this one, unless it came out of order or the total was reset. */
  private swap(key: string, now: Totals): Totals | undefined {
    const before = this.earlier.get(key);
    if (before && before.timeNs >= now.timeNs) return undefined;
    this.earlier.set(key, now);
    return before && before.count <= now.count ? before : undefined;
  }
}
