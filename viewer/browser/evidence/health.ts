import { amount, percent } from '../format.js';
import type { InstanceMetrics, Metrics } from './metrics.js';

/** From best to worst. */
const STATES = ['unknown', 'normal', 'slow', 'failing', 'down'] as const;
export type State = (typeof STATES)[number];

export interface Health {
  state: State;
  /** The reading behind the state. */
  note: string;
}

const SLOW_FACTOR = 2;
/** The margin over the baseline's slowest reading, so that a jittery tail is not painted as trouble. */
const SLOW_FACTOR_OVER_WORST = 1.25;
const FAILING_SHARE = 0.05;
const UNKNOWN: Health = { state: 'unknown', note: 'no data' };

export const isUnwell = ({ state }: Health) => state !== 'unknown' && state !== 'normal';

type Values = (number | null)[];

/** A collected case has its source's columns, so they are found by name, the likeliest first. */
function column(series: InstanceMetrics, ...patterns: RegExp[]): Values | undefined {
  const names = [...series.keys()];
  const [name] = patterns.flatMap((pattern) => names.filter((candidate) => pattern.test(candidate)));
  return name === undefined ? undefined : series.get(name);
}

function failingShares(series: InstanceMetrics): Values | undefined {
  const requests = series.get('requests_per_s');
  const errors = series.get('errors_per_s');
  if (requests && errors) return requests.map((rate, i) => (rate ? (errors[i] ?? 0) / rate : null));
  const successes = column(series, /availability|success.?rate/i);
  const whole = successes?.some((value) => (value ?? 0) > 1) ? 100 : 1;
  return successes?.map((value) => (value === null ? null : 1 - value / whole));
}

/** The median of each reading and the two before it, since one odd scrape says little. */
function steadied(values: Values | undefined): Values | undefined {
  return values?.map((value, i) => {
    const recent = values.slice(Math.max(0, i - 2), i + 1).filter((reading) => reading !== null);
    return recent.length === 3 ? (recent.sort((a, b) => a - b)[1] ?? null) : value;
  });
}

function baselineOf(values: Values | undefined, length: number): { usual: number; worst: number } {
  const sorted = (values ?? []).slice(0, length).filter((value) => value !== null);
  sorted.sort((a, b) => a - b);
  return { usual: sorted[sorted.length >> 1] ?? 0, worst: sorted.at(-1) ?? 0 };
}

function instanceHealth(series: InstanceMetrics, length: number, baselineLength: number): Health[] {
  const steady = length >= 30 ? steadied : (values: Values | undefined) => values;
  const latencies = steady(
    column(series, /^latency_p95_ms$/, /server.*latency/i, /latency.*9[05]/i, /latency|duration|response.?time/i),
  );
  const shares = steady(failingShares(series));
  const latency = baselineOf(latencies, baselineLength);
  const share = baselineOf(shares, baselineLength);
  const slowAbove = Math.max(latency.usual * SLOW_FACTOR, latency.worst * SLOW_FACTOR_OVER_WORST);
  return Array.from({ length }, (_, i): Health => {
    if (series.get('up')?.[i] === 0) return { state: 'down', note: 'no scrape' };
    const [failed = null, took = null] = [shares?.[i], latencies?.[i]];
    if (failed !== null && failed > share.worst + FAILING_SHARE) {
      return { state: 'failing', note: `${percent(failed, 0)} errors` };
    }
    if (took !== null && latency.usual > 0 && took > slowAbove) {
      return { state: 'slow', note: `${amount(Number((took / latency.usual).toPrecision(2)))}× latency` };
    }
    return failed === null && took === null && !series.get('up')?.[i] ? UNKNOWN : { state: 'normal', note: 'normal' };
  });
}

export interface Healths {
  /** By component: that of its worst instance. */
  health: Map<string, Health[]>;
  instanceHealth: Map<string, Health[]>;
}

/**
 * Each component's and instance's health at each time, against the window's first quarter.
 * It reads the evidence alone, so it is no hint beyond what an agent has.
 */
export function healthOf({ components, timesMs }: Metrics): Healths {
  const baselineLength = Math.ceil(timesMs.length / 4);
  const worse = (a: Health, b: Health = UNKNOWN) => (STATES.indexOf(b.state) > STATES.indexOf(a.state) ? b : a);
  const found: Healths = { health: new Map(), instanceHealth: new Map() };
  for (const [component, instances] of components) {
    const each = [...instances].map(([name, series]) => {
      const states = instanceHealth(series, timesMs.length, baselineLength);
      found.instanceHealth.set(name, states);
      return states;
    });
    found.health.set(
      component,
      timesMs.map((_, i) => each.reduce((worst, health) => worse(worst, health[i]), UNKNOWN)),
    );
  }
  return found;
}

export function healthAt(health: Map<string, Health[]>, component: string, position: number): Health {
  return health.get(component)?.[position] ?? UNKNOWN;
}
