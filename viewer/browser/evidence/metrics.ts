import Papa from 'papaparse';
import { unzip } from '../loading.js';

/** One instance's metrics, each with a value, or null, at every one of the table's times. */
export type InstanceMetrics = Map<string, (number | null)[]>;

export interface Metrics {
  columns: string[];
  timesMs: number[];
  /** By component, then by instance. */
  components: Map<string, Map<string, InstanceMetrics>>;
  /** The file's cells, with the times as they were written. */
  rows: string[][];
}

export function entry<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/**
 * The times to draw at. Where each instance is scraped at a moment of its own, as in many collected cases, they are
 * one interval apart, since lines could otherwise share no axis.
 */
function commonTimes(rows: string[][], stampsMs: Map<string, number>): number[] {
  const timesMs = [...new Set(stampsMs.values())].sort((a, b) => a - b);
  const latestMs = new Map<string, number>();
  const gapsMs = rows.flatMap(([time = '', component, instance]) => {
    const [key, timeMs = 0] = [`${component}\n${instance}`, stampsMs.get(time)];
    const gapMs = Math.abs(timeMs - (latestMs.get(key) ?? timeMs));
    latestMs.set(key, timeMs);
    return gapMs || [];
  });
  const [firstMs = 0, lastMs = 0] = [timesMs[0], timesMs.at(-1)];
  const intervalMs = gapsMs.sort((a, b) => a - b)[gapsMs.length >> 1] ?? 1;
  const steps = Math.max(1, Math.round((lastMs - firstMs) / intervalMs));
  if (timesMs.length <= 1.5 * (steps + 1)) return timesMs;
  return Array.from({ length: steps + 1 }, (_, i) => Math.round(firstMs + (i * (lastMs - firstMs)) / steps));
}

/** Reads `metrics.csv.gz`. Given `onTimesMs`, it keeps those times alone, so that a control lines up with its case. */
export async function readMetrics(base64: string, onTimesMs?: number[]): Promise<Metrics> {
  const [header = [], ...rows] = Papa.parse<string[]>(await unzip(base64), {
    delimiter: ',',
    skipEmptyLines: true,
  }).data;
  const columns = header.slice(3);
  const stampsMs = new Map([...new Set(rows.map(([time = '']) => time))].map((stamp) => [stamp, Date.parse(stamp)]));
  const timesMs = onTimesMs ?? commonTimes(rows, stampsMs);
  const positions = new Map(timesMs.map((timeMs, position) => [timeMs, position]));
  const place = (timeMs: number) => positions.get(timeMs) ?? (onTimesMs ? undefined : nearest(timesMs, timeMs));
  const positionOf = new Map([...stampsMs].map(([stamp, timeMs]) => [stamp, place(timeMs)]));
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
  return { columns, timesMs, components, rows };
}

/** The position of the time nearest to `timeMs`. */
export function nearest(timesMs: number[], timeMs: number): number {
  const after = timesMs.findIndex((time) => time >= timeMs);
  if (after <= 0) return after === 0 ? 0 : Math.max(0, timesMs.length - 1);
  return timeMs - (timesMs[after - 1] ?? 0) < (timesMs[after] ?? 0) - timeMs ? after - 1 : after;
}
