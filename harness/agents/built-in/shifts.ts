import { mean, quantile } from '../../../contract/averages.js';
import { groupBy } from '../../../contract/group-by.js';
import { type MetricTable, type Series, seriesOf } from '../../../contract/metrics.js';
import { USERS } from '../../../contract/telemetry.js';
import { standardDeviation } from '../../statistics/summaries.js';
import { type LeastSpreads, NOISE } from './least-spreads.js';
import type { Scale, ScoredSeries } from './metric-ranking.js';
import type { Periods } from './periods.js';

/** Load drifts by more than a short baseline shows, so the spread is also at least this share of the level. */
const LEAST_RELATIVE_SPREAD = 0.5;
/** Gauges that load does not move. */
const STEADY = /^up$|hit_ratio|disk|memory/;
/** Fewer values than this do not show how far a series strays by itself. */
const SHORT_BASELINE = 12;
const BAD_WHEN_LOW = /^up$|hit_ratio|success|availab/i;
const FALLS_ON_PLATFORM = /^(ready|pods|cache_entries)$/;

function leastSpread({ metric, centre, followsLoad }: Shift, table: Record<string, number>): number {
  const known = Object.hasOwn(table, metric) ? table[metric] : undefined;
  // Nothing is known of a collected column's unit.
  if (known === undefined) return 0.01 * Math.abs(centre) || 1;
  return followsLoad ? Math.max(known, LEAST_RELATIVE_SPREAD * Math.abs(centre)) : known;
}

/** How far the mean of one instance's series moved for the worse, and how it stood before. */
export interface Shift {
  component: string;
  metric: string;
  worseBy: number;
  centre: number;
  spread: number;
  followsLoad: boolean;
}

/**
 * For each column of unknown meaning that has only a short baseline, how far it strays on the more restless instances.
 * A few rows are often flat by chance, and then any blip would be thousands of spreads.
 */
function borrowedSpreads(series: readonly Series[], onsetMs: number): Map<string, number> {
  const unknown = series.filter(({ metric }) => !Object.hasOwn(NOISE, metric));
  return new Map(
    [...groupBy(unknown, ({ metric }) => metric)].flatMap(([metric, fleet]) => {
      const baselines = fleet.map(({ timesMs, values }) => values.filter((_, i) => (timesMs[i] ?? 0) < onsetMs));
      if (baselines.some(({ length }) => length >= SHORT_BASELINE)) return [];
      const spreads = baselines.filter(({ length }) => length > 1).map((values) => standardDeviation(values));
      return [[metric, quantile(spreads, 0.9) || 0] as const];
    }),
  );
}

export function shiftsOf(metrics: MetricTable, { calmUntilMs, onsetMs }: Periods, scale: Scale): Shift[] {
  const series = seriesOf(metrics);
  const borrowed = borrowedSpreads(series, onsetMs);
  return series.flatMap(({ component, metric, timesMs, values }) => {
    const before = values.filter((_, i) => (timesMs[i] ?? 0) < calmUntilMs);
    const after = values.filter((_, i) => (timesMs[i] ?? 0) >= onsetMs);
    if (component === USERS || before.length === 0 || after.length === 0) return [];
    const { centre, spread: own } = scale(before);
    const least = borrowed.get(metric);
    const spread = least === undefined ? own : Math.max(own || 0, least);
    const rise = mean(after) - centre;
    const worseBy = BAD_WHEN_LOW.test(metric) ? -rise : rise;
    return { component, metric, worseBy, centre, spread, followsLoad: !STEADY.test(metric) };
  });
}

/**
 * The same on a platform, where pods come and go, so each is set against all that its component had while it was calm.
 * A job that did not run then has nothing to be set against but zero.
 */
export function podShiftsOf(metrics: MetricTable, { calmUntilMs, onsetMs }: Periods, scale: Scale): Shift[] {
  const fleets = groupBy(seriesOf(metrics), ({ component, metric }) => `${component}\n${metric}`);
  return [...fleets.values()].flatMap((fleet) => {
    const [{ component, metric }] = fleet;
    if (component === USERS) return [];
    const before = fleet.flatMap(({ timesMs, values }) => values.filter((_, i) => (timesMs[i] ?? 0) < calmUntilMs));
    const { centre, spread } = scale(before.length > 0 ? before : [0]);
    return fleet.flatMap(({ timesMs, values }) => {
      const after = values.filter((_, i) => (timesMs[i] ?? 0) >= onsetMs);
      if (after.length === 0) return [];
      const rise = mean(after) - centre;
      const worseBy = BAD_WHEN_LOW.test(metric) || FALLS_ON_PLATFORM.test(metric) ? -rise : rise;
      return { component, metric, worseBy, centre, spread, followsLoad: !STEADY.test(metric) && metric !== 'ready' };
    });
  });
}

/** Scores each shift in spreads, best first. */
export function scoreShifts(shifts: readonly Shift[], leastSpreads: LeastSpreads = NOISE): ScoredSeries[] {
  return shifts
    .map((shift) => ({
      component: shift.component,
      metric: shift.metric,
      score: shift.worseBy / Math.max(shift.spread, leastSpread(shift, leastSpreads)),
    }))
    .sort((a, b) => b.score - a.score);
}
