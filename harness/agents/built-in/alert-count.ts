import type { Span } from '../../../contract/telemetry.js';
import { groupBy, quantile } from '../../statistics/summaries.js';
import type { BuiltIn } from './built-in.js';
import { meanAndDeviation, scoreSeries, splitTimeMs } from './metric-ranking.js';
import { nameCauses } from './name-causes.js';

/** The component of each operation whose 95th percentile tripled. */
function slowOperations(spans: readonly Span[], splitMs: number): string[] {
  const p95 = (some: Span[]) =>
    quantile(
      some.map((span) => span.duration_ms),
      0.95,
    );
  return [...groupBy(spans, ({ component, name }) => `${component}\n${name}`).values()].flatMap((operation) => {
    const before = operation.filter(({ start }) => Date.parse(start) < splitMs);
    const after = operation.filter(({ start }) => Date.parse(start) >= splitMs);
    return p95(after) > 3 * p95(before) ? operation[0].component : [];
  });
}

/** Blames the component with the most alerts: series beyond three sigma, slow operations and error lines. */
export const alertCount: BuiltIn = {
  version: '1',
  usesCatalog: true,
  diagnose({ task, metrics, spans, logs }) {
    const splitMs = splitTimeMs(task);
    const signals = scoreSeries(metrics, splitMs, meanAndDeviation);
    const errors = logs.filter(({ level, time }) => level === 'error' && Date.parse(time) >= splitMs);
    const alerts = [
      ...signals.filter(({ score }) => score > 3).map(({ component }) => component),
      ...slowOperations(spans, splitMs),
      ...errors.map(({ component }) => component),
    ];
    const loudest = [...groupBy(alerts, (component) => component)].sort(([, a], [, b]) => b.length - a.length);
    return nameCauses(
      task,
      loudest.map(([component]) => component),
      signals,
    );
  },
};
