import { mean } from '../../../../contract/averages.js';
import { groupBy } from '../../../../contract/group-by.js';
import { type MetricName, type MetricTable, seriesOf } from '../../../../contract/metrics.js';
import type { Incident } from './incident.js';

/** One metric of one instance, when calm and during the incident. */
export interface Vital {
  component: string;
  instance: string;
  metric: string;
  before: number;
  during: number;
  peak: number;
  /** How many values it has during the incident. */
  samples: number;
}

export function takeVitals(metrics: MetricTable, { calmUntilMs, onsetMs }: Incident): Vital[] {
  return seriesOf(metrics).flatMap(({ component, instance, metric, timesMs, values }) => {
    const calm = values.filter((_, i) => (timesMs[i] ?? 0) < calmUntilMs);
    const late = values.filter((_, i) => (timesMs[i] ?? 0) >= onsetMs);
    if (calm.length === 0) return [];
    const before = mean(calm);
    const during = late.length > 0 ? mean(late) : before;
    const peak = late.reduce((a, b) => Math.max(a, b), during);
    return { component, instance, metric, before, during, peak, samples: late.length };
  });
}

/** One component's vitals. A metric that it lacks reads as 0. */
export class Vitals {
  private readonly byMetric: Map<string, Vital[]>;

  constructor(vitals: readonly Vital[]) {
    this.byMetric = groupBy(vitals, ({ metric }) => metric);
  }

  instances(metric: MetricName): Vital[] {
    return this.byMetric.get(metric) ?? [];
  }

  before(metric: MetricName): number {
    return mean(this.instances(metric).map(({ before }) => before)) || 0;
  }

  during(metric: MetricName): number {
    return mean(this.instances(metric).map(({ during }) => during)) || 0;
  }

  /** The largest rise on any instance, since a fault may touch only one. */
  rise(metric: MetricName): number {
    return Math.max(0, ...this.instances(metric).map(({ before, during }) => during - before));
  }

  fall(metric: MetricName): number {
    return Math.max(0, ...this.instances(metric).map(({ before, during }) => before - during));
  }

  /** How many times its calm level the metric is. */
  growth(metric: MetricName): number {
    return this.before(metric) > 0 ? this.during(metric) / this.before(metric) : 1;
  }

  /** The same for each request served, so that a surge of traffic does not count. */
  growthPerRequest(metric: MetricName): number {
    return this.growth(metric) / Math.max(0.1, this.growth('requests_per_s'));
  }
}
