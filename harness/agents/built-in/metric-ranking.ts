import { mean, quantile } from '../../../contract/averages.js';
import { type MetricTable, seriesOf } from '../../../contract/metrics.js';
import { standardDeviation } from '../../statistics/summaries.js';

/** The centre and the spread of a series before the split. */
export type Scale = (before: number[]) => { centre: number; spread: number };

export const meanAndDeviation: Scale = (before) => ({ centre: mean(before), spread: standardDeviation(before) });

export const medianAndQuartiles: Scale = (before) => ({
  centre: quantile(before, 0.5),
  spread: quantile(before, 0.75) - quantile(before, 0.25),
});

export interface ScoredSeries {
  component: string;
  metric: string;
  score: number;
}

/**
 * Scores each series by its largest rise from the split on, best first. As in the published methods,
 * a series that is constant on either side is dropped, and a spread that is 0 but for rounding counts as 1.
 */
function scoreSeries(metrics: MetricTable, splitMs: number, scale: Scale): ScoredSeries[] {
  const varies = (values: number[]) => values.some((value) => value !== values[0]);
  const scored = seriesOf(metrics).flatMap(({ component, metric, timesMs, values }) => {
    const before = values.filter((_, i) => (timesMs[i] ?? 0) < splitMs);
    const after = values.filter((_, i) => (timesMs[i] ?? 0) >= splitMs);
    if (!varies(before) || !varies(after)) return [];
    const { centre, spread } = scale(before);
    const unit = spread < 10 * Number.EPSILON ? 1 : spread;
    return { component, metric, score: (after.reduce((a, b) => Math.max(a, b)) - centre) / unit };
  });
  return scored.sort((a, b) => b.score - a.score);
}

/** Components in the order of their best series: the published form, which is compared with RCAEval's. */
export function rankComponents(metrics: MetricTable, splitMs: number, scale: Scale): string[] {
  return [...new Set(scoreSeries(metrics, splitMs, scale).map(({ component }) => component))];
}
