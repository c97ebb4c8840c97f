import { quantile } from '../../../contract/averages.js';
import { groupBy } from '../../../contract/group-by.js';
import type { LogLine, Span } from '../../../contract/telemetry.js';
import { heuristic } from './heuristic.js';
import { FOR_ALERT_COUNT } from './least-spreads.js';
import { meanAndDeviation } from './metric-ranking.js';
import type { Periods } from './periods.js';
import { ALERT_COUNT_ON_PLATFORM } from './platform-spreads.js';

const SPREADS_PER_ALERT = 3;
const ERROR_LINES_PER_ALERT = 10;

/** The component of each operation whose 95th percentile tripled. */
function slowOperations(spans: readonly Span[], { calmUntilMs, onsetMs }: Periods): string[] {
  const p95 = (some: Span[]) =>
    quantile(
      some.map((span) => span.duration_ms),
      0.95,
    );
  return [...groupBy(spans, ({ component, name }) => `${component}\n${name}`).values()].flatMap((operation) => {
    const before = operation.filter(({ start }) => Date.parse(start) < calmUntilMs);
    const after = operation.filter(({ start }) => Date.parse(start) >= onsetMs);
    return p95(after) > 3 * p95(before) ? operation[0].component : [];
  });
}

/** A burst of error lines is one alert. Counted one by one, they would drown every other kind. */
function errorBursts(logs: readonly LogLine[], { calmUntilMs, onsetMs }: Periods): string[] {
  const errors = logs.filter(({ level }) => level === 'error');
  return [...groupBy(errors, ({ component }) => component)].flatMap(([component, lines]) => {
    const before = lines.filter(({ time }) => Date.parse(time) < calmUntilMs);
    const after = lines.filter(({ time }) => Date.parse(time) >= onsetMs);
    return after.length - before.length > ERROR_LINES_PER_ALERT ? component : [];
  });
}

/** Blames the component with the most alerts: series that moved, slow operations and error lines. */
export const alertCount = heuristic({
  scale: meanAndDeviation,
  leastSpreads: FOR_ALERT_COUNT,
  platformSpreads: ALERT_COUNT_ON_PLATFORM,
  rankerFor({ spans, logs }, periods) {
    const others = [...slowOperations(spans, periods), ...errorBursts(logs, periods)];
    return (signals) => {
      const moved = signals.filter(({ score }) => score > SPREADS_PER_ALERT).map(({ component }) => component);
      // The sort is stable, so a tie goes to the component with the best series.
      const loudest = [...groupBy([...moved, ...others], (component) => component)].sort(
        ([, a], [, b]) => b.length - a.length,
      );
      return [...loudest.map(([component]) => component), ...signals.map(({ component }) => component)];
    };
  },
});
