import { meanOrNull } from '../../contract/averages.js';
import type { ChangedSignals } from '../../contract/case-record.js';
import { logPattern } from '../../contract/log-pattern.js';
import type { MetricName } from '../../contract/metrics.js';
import { ALL_METRIC_NAMES } from '../../contract/platform-metrics.js';
import { valuesOf } from './measures.js';
import type { Period } from './period.js';

/** The least change in a metric's mean that an operator would call a change. */
const FLOORS: Record<MetricName, number> & Partial<Record<string, number>> = {
  up: 0.05,
  requests_per_s: 0.3,
  errors_per_s: 0.05,
  latency_p50_ms: 15,
  latency_p95_ms: 30,
  latency_p99_ms: 30,
  cpu_cores: 0.02,
  cpu_throttled_ratio: 0.03,
  memory_mb: 8,
  restarts_total: 0.2,
  gc_pause_ms_per_s: 10,
  workers_busy: 0.15,
  queue_depth: 1,
  pool_in_use: 0.15,
  pool_waiting: 0.05,
  outbound_per_s: 0.5,
  outbound_errors_per_s: 0.05,
  retries_per_s: 0.05,
  cache_hit_ratio: 0.05,
  disk_used_ratio: 0.05,
};
/** For the columns that have no floor of their own. */
const floorOf = (metric: string) => FLOORS[metric] ?? (metric.endsWith('_ratio') ? 0.05 : 0.3);
/** These sit at a steady level, so a small share of it is already a change. */
const STEADY = ['up', 'memory_mb', 'cache_hit_ratio', 'disk_used_ratio', 'memory_used_ratio', 'ready'];
const LEAST_RELATIVE_CHANGE = 0.25;
const STANDARD_ERRORS = 3;
const LEAST_EVENTS = 5;
/** Chance alone leaves out so many lines about once in a thousand times. */
const LEAST_MISSED = 7;

type Direction = 'up' | 'down';

function directionOf(value: number, reference: number, least: number): Direction | null {
  if (Math.abs(value - reference) < least) return null;
  return value > reference ? 'up' : 'down';
}

export function movedMetrics(after: Period, reference: Period): ChangedSignals['metrics'] {
  const moved: ChangedSignals['metrics'] = [];
  for (const [component, instances] of after.samples) {
    for (const [instance, samples] of instances) {
      const added = Object.keys(samples.find((sample) => sample.added)?.added ?? {});
      for (const metric of [...ALL_METRIC_NAMES, ...added]) {
        const values = valuesOf(samples, metric);
        const before = valuesOf(reference.samplesLike(component, instance), metric);
        const [value, base] = [meanOrNull(values), meanOrNull(before)];
        if (value === null || base === null) continue;
        const variance = meanOrNull(before.map((x) => (x - base) * (x - base))) ?? 0;
        const noise = STANDARD_ERRORS * Math.sqrt(variance / before.length + variance / values.length);
        const relative = STEADY.includes(metric) ? 0 : LEAST_RELATIVE_CHANGE * base;
        const direction = directionOf(value, base, Math.max(floorOf(metric), relative, noise));
        if (direction) moved.push({ component, instance, metric, direction });
      }
    }
  }
  return moved;
}

function tallyLogs(period: Period, component: string): Map<string, number> {
  const messages = new Map<string, number>();
  for (const { message } of period.logs.get(component) ?? []) messages.set(message, (messages.get(message) ?? 0) + 1);
  const counts = new Map<string, number>();
  for (const [message, count] of messages) {
    const pattern = logPattern(message);
    counts.set(pattern, (counts.get(pattern) ?? 0) + count);
  }
  return counts;
}

/** The lines that have become far more frequent, and those that no longer come at all. */
function movedLogs(after: Period, reference: Period): Record<'logs' | 'stopped', ChangedSignals['logs']> {
  const [logs, stopped]: [ChangedSignals['logs'], ChangedSignals['logs']] = [[], []];
  for (const component of new Set([...after.logs.keys(), ...reference.logs.keys()])) {
    const [now, usual] = [tallyLogs(after, component), tallyLogs(reference, component)];
    for (const pattern of new Set([...now.keys(), ...usual.keys()])) {
      const [count, expected] = [
        now.get(pattern) ?? 0,
        ((usual.get(pattern) ?? 0) * after.minutes) / reference.minutes,
      ];
      if (count >= Math.max(3 * expected, expected + LEAST_EVENTS)) logs.push({ component, pattern });
      if (count === 0 && expected >= LEAST_MISSED) stopped.push({ component, pattern });
    }
  }
  return { logs, stopped };
}

interface SpanSums {
  count: number;
  errors: number;
  totalMs: number;
}

function tallySpans(period: Period, component: string): Map<string, SpanSums> {
  const sums = new Map<string, SpanSums>();
  const { spans } = period;
  const byShape = new Array<SpanSums | null>(spans.shapes.length).fill(null);
  const groups = [period.served.get(component) ?? [], ...(period.calls.get(component)?.values() ?? [])];
  for (const group of groups) {
    for (const row of group) {
      const { name, code } = spans.shape(row);
      let sum = byShape[spans.shapeOf(row)];
      if (!sum) {
        sum = sums.get(name) ?? { count: 0, errors: 0, totalMs: 0 };
        sums.set(name, sum);
        byShape[spans.shapeOf(row)] = sum;
      }
      sum.count++;
      if (code !== null) sum.errors++;
      sum.totalMs += spans.durationUs(row) / 1000;
    }
  }
  return sums;
}

function movedSpans(after: Period, reference: Period): ChangedSignals['spans'] {
  return [...new Set([...reference.served.keys(), ...reference.calls.keys()])].flatMap((component) => {
    const now = tallySpans(after, component);
    return [...tallySpans(reference, component)].flatMap(([name, base]) => {
      const { count, errors, totalMs } = now.get(name) ?? { count: 0, errors: 0, totalMs: 0 };
      const expected = (base.count * after.minutes) / reference.minutes;
      const baseMs = base.totalMs / base.count;
      const enough = Math.min(count, base.count) >= LEAST_EVENTS;
      const aspects = [
        ['count', directionOf(count, expected, Math.max(LEAST_RELATIVE_CHANGE * expected, 4 * Math.sqrt(expected)))],
        ['errors', errors >= LEAST_EVENTS && directionOf(errors / count, base.errors / base.count, 0.03)],
        [
          'duration',
          enough &&
            directionOf(totalMs / count, baseMs, Math.max(FLOORS.latency_p50_ms, LEAST_RELATIVE_CHANGE * baseMs)),
        ],
      ] as const;
      return aspects.flatMap(([aspect, direction]) => (direction ? [{ component, name, aspect, direction }] : []));
    });
  });
}

/** The metrics, log lines and spans that differ from the reference by more than noise. */
export function movedSignals(after: Period, reference: Period): ChangedSignals {
  return {
    metrics: movedMetrics(after, reference),
    ...movedLogs(after, reference),
    spans: movedSpans(after, reference),
  };
}
