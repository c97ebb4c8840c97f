import Papa from 'papaparse';
import { unzip } from '../loading.js';

/** One instance's metrics, each with a value, or null, at every one of the table's times. */
export type InstanceMetrics = Map<string, (number | null)[]>;

export interface Metrics {
  columns: string[];
  timesMs: number[];
  /** By component, then by instance. */
  components: Map<string, Map<string, InstanceMetrics>>;
}

export function entry<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/** Reads `metrics.csv.gz`. Given `onTimesMs`, it keeps those times alone, so that a control lines up with its case. */
export async function readMetrics(base64: string, onTimesMs?: number[]): Promise<Metrics> {
  const [header = [], ...rows] = Papa.parse<string[]>(await unzip(base64), {
    delimiter: ',',
    skipEmptyLines: true,
  }).data;
  const columns = header.slice(3);
  const stamps = [...new Set(rows.map(([time = '']) => time))];
  const timesMs = onTimesMs ?? [...new Set(stamps.map(Date.parse))].sort((a, b) => a - b);
  const positions = new Map(timesMs.map((timeMs, position) => [timeMs, position]));
  const positionOf = new Map(stamps.map((stamp) => [stamp, positions.get(Date.parse(stamp))]));
  const components: Metrics['components'] = new Map();
  for (const [time = '', component = '', instance = '', ...cells] of rows) {
    const position = positionOf.get(time);
    if (position === undefined) continue;
    const instances = entry(components, component, () => new Map<string, InstanceMetrics>());
    const series = entry(instances, instance, (): InstanceMetrics => new Map());
    columns.forEach((column, i) => {
      if (cells[i]) entry(series, column, () => timesMs.map(() => null))[position] = Number(cells[i]);
    });
  }
  return { columns, timesMs, components };
}

/** The position of the time nearest to `timeMs`. */
export function nearest(timesMs: number[], timeMs: number): number {
  const after = timesMs.findIndex((time) => time >= timeMs);
  if (after <= 0) return after === 0 ? 0 : Math.max(0, timesMs.length - 1);
  return timeMs - (timesMs[after - 1] ?? 0) < (timesMs[after] ?? 0) - timeMs ? after - 1 : after;
}
