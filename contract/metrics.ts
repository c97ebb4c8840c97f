import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { InputError } from './errors.js';

/** The columns of a simulated case, the same in every case. A collected case has its source's columns. */
export const METRICS = {
  up: {
    unit: 'flag',
    meaning:
      '1 if the instance answered the scrape. If not, only what the platform measures is present. Scrapes go through a sidecar and requests do not, so 0 can also mean that only the sidecar is down.',
  },
  requests_per_s: { unit: '1/s', meaning: 'Requests finished, failed ones included.' },
  errors_per_s: { unit: '1/s', meaning: 'Requests finished with an error.' },
  latency_p50_ms: { unit: 'ms', meaning: 'Median time to answer, queueing included.' },
  latency_p95_ms: { unit: 'ms', meaning: '95th percentile of the time to answer.' },
  latency_p99_ms: { unit: 'ms', meaning: '99th percentile of the time to answer.' },
  cpu_cores: { unit: 'cores', meaning: 'CPU used, measured by the platform.' },
  cpu_throttled_ratio: {
    unit: 'ratio',
    meaning: 'Share of the time spent held back by the CPU limit, measured by the platform.',
  },
  memory_mb: { unit: 'MiB', meaning: 'Memory used, measured by the platform.' },
  restarts_total: {
    unit: 'count',
    meaning: 'Restarts so far, of the process or of a sidecar, counted by the platform.',
  },
  gc_pause_ms_per_s: { unit: 'ms/s', meaning: 'Time stopped for garbage collection.' },
  workers_busy: { unit: 'count', meaning: 'Mean number of requests being served.' },
  queue_depth: {
    unit: 'count',
    meaning: 'Requests waiting for a worker or, in a queue, messages not yet acknowledged.',
  },
  pool_in_use: { unit: 'count', meaning: 'Mean number of outgoing connections checked out, over all pools.' },
  pool_waiting: { unit: 'count', meaning: 'Mean number of calls waiting for a connection.' },
  outbound_per_s: { unit: '1/s', meaning: 'Outgoing call attempts finished, retries included.' },
  outbound_errors_per_s: { unit: '1/s', meaning: 'Outgoing call attempts that failed.' },
  retries_per_s: { unit: '1/s', meaning: 'Outgoing call attempts that were retries.' },
  cache_hit_ratio: { unit: 'ratio', meaning: "Share of a cache's reads that found their key." },
  disk_used_ratio: { unit: 'ratio', meaning: "Share of a database's disk in use." },
} as const;
export type MetricName = keyof typeof METRICS;
export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];

export const METRIC_KEYS = {
  time: 'The end of the interval that the row covers.',
  component: 'The component measured. Under "users" are the journeys, as their users saw them.',
  instance: 'The instance measured or, under "users", the journey.',
} as const;

export interface MetricRow {
  time: string;
  component: string;
  instance: string;
  /** One value for each of the table's columns; null where it is missing or does not apply. */
  values: (number | null)[];
}

export interface MetricTable {
  columns: string[];
  rows: MetricRow[];
}

/** One metric of one instance, in the table's order, with missing values left out. */
export interface Series {
  component: string;
  instance: string;
  metric: string;
  timesMs: number[];
  values: number[];
}

export function formatMetricsCsv({ columns, rows }: MetricTable): string {
  const lines = [stringify([[...Object.keys(METRIC_KEYS), ...columns]])];
  const names = new Map<string, string>();
  for (const { time, component, instance, values } of rows) {
    const key = `${component}\n${instance}`;
    if (!names.has(key)) names.set(key, stringify([[component, instance]], { eof: false }));
    lines.push(`${time},${names.get(key)},${values.join(',')}\n`);
  }
  return lines.join('');
}

export function parseMetricsCsv(text: string, file: string): MetricTable {
  let records: string[][];
  try {
    records = parse(text, { skip_empty_lines: true });
  } catch (error) {
    throw new InputError(`${file}: ${(error as Error).message}`);
  }
  const [header = [], ...body] = records;
  const keys = Object.keys(METRIC_KEYS).join();
  if (header.slice(0, 3).join() !== keys) throw new InputError(`${file}:1: the header must begin with ${keys}.`);
  const rows = body.map(([time = '', component = '', instance = '', ...cells], i) => {
    const values = cells.map((cell) => (cell === '' ? null : Number(cell)));
    if (values.some(Number.isNaN)) throw new InputError(`${file}:${i + 2}: a metric's value is not a number.`);
    return { time, component, instance, values };
  });
  return { columns: header.slice(3), rows };
}

export function seriesOf({ columns, rows }: MetricTable): Series[] {
  const byInstance = new Map<string, Series[]>();
  for (const { time, component, instance, values } of rows) {
    const key = `${component}\n${instance}`;
    const series =
      byInstance.get(key) ??
      columns.map((metric): Series => ({ component, instance, metric, timesMs: [], values: [] }));
    byInstance.set(key, series);
    const timeMs = Date.parse(time);
    values.forEach((value, column) => {
      if (value === null) return;
      series[column]?.timesMs.push(timeMs);
      series[column]?.values.push(value);
    });
  }
  return [...byInstance.values()].flat().filter((series) => series.values.length > 0);
}
