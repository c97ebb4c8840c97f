import type { Evidence } from '../../../contract/evidence.js';
import { groupBy } from '../../../contract/group-by.js';
import type { MetricFamily } from '../../../contract/series.js';

const nameOf = (column: string) => column.replace(/\W+/g, '_').replace(/^(?=\d)/, '_');

/** For a case that has only metrics.csv: a gauge for each column. */
export function summarySeries({ metrics, task }: Evidence): MetricFamily[] {
  const byInstance = [...groupBy(metrics.rows, ({ component, instance }) => `${component}\n${instance}`).values()];
  const names = metrics.columns.map(nameOf);
  return metrics.columns.map((column, i) => {
    const name = names.indexOf(nameOf(column)) === i ? nameOf(column) : `${nameOf(column)}_${i}`;
    const series = byInstance.flatMap((rows) => {
      const [{ component, instance }] = rows;
      const samples = new Map(
        rows.flatMap(({ time, values }) => (values[i] == null ? [] : [[Date.parse(time), values[i]]])),
      );
      const timesMs = [...samples.keys()].sort((a, b) => a - b);
      const labels = { job: component, service_name: component, ...(instance && { pod: instance, instance }) };
      return timesMs.length > 0
        ? { name, labels, timesMs, values: timesMs.map((ms) => samples.get(ms) as number) }
        : [];
    });
    return { name, type: 'gauge', help: task.fields['metrics.csv']?.[column] ?? column, series };
  });
}
