import { z } from 'zod';
import { InputError } from '../../contract/errors.js';
import { NS_PER_S } from '../../contract/nanoseconds.js';
import { BadRow, checked } from '../files/bad-row.js';
import type { Attributes, InputFile } from '../files/input-file.js';
import { eachDocument } from '../files/json-documents.js';
import { measurement } from '../files/numbers.js';
import { unixTime } from '../files/times.js';

const sample = z.tuple([z.unknown(), z.unknown()]);
const replySchema = z.object({
  status: z.string().optional(),
  error: z.string().optional(),
  warnings: z.array(z.string()).default([]),
  data: z.object({ result: z.array(z.unknown()) }).optional(),
});
const seriesSchema = z.object({
  metric: z.record(z.string(), z.string()).default({}),
  values: z.array(sample).optional(),
  value: sample.optional(),
});

const COMPONENT_LABELS = [
  'service_name',
  'service',
  'component',
  'app',
  'application',
  'deployment',
  'container',
  'job',
];
const INSTANCE_LABELS = ['pod', 'instance', 'service_instance_id'];

export interface PrometheusSettings {
  component?: string | undefined;
  instance?: string | undefined;
  component_label?: string | undefined;
  metric?: string | undefined;
  unit?: string | undefined;
}

/** The labels that tell a series from the others of its metric, as the end of a column's name. */
export function labelSuffix(labels: Attributes): string {
  const pairs = Object.entries(labels).map(([name, value]) => `${name}=${value}`);
  return pairs.length > 0 ? `{${pairs.sort().join(';')}}` : '';
}

function readSeries(file: InputFile, raw: unknown, given: PrometheusSettings, at: string): void {
  const { metric: labels, values, value } = checked(seriesSchema, raw);
  const take = (names: string[]) => {
    const name = names.find((name) => labels[name]) ?? '';
    const found = labels[name];
    delete labels[name];
    return found;
  };
  const named = take(['__name__']);
  const metric = given.metric ?? named ?? 'value';
  const component = given.component ?? take(given.component_label ? [given.component_label] : COMPONENT_LABELS);
  if (!component) {
    const found = Object.keys(labels).join(', ') || 'none';
    throw new BadRow(
      `no label names its component (it has: ${found}). Give this file a "component_label" or a "component"`,
    );
  }
  const instance = take(INSTANCE_LABELS) ?? given.instance ?? component;
  const column = metric + labelSuffix(labels);
  const samples = values ?? (value && [value]);
  if (!samples) throw new BadRow('the series has no values. Query a native histogram with histogram_quantile');
  file.describeMetric(column, given.unit ?? 'not stated', 'The result of a Prometheus query.');
  for (const [time, text] of samples) {
    file.row(at, () => {
      const number = measurement(text);
      if (number !== null) file.metrics(unixTime(time, NS_PER_S), component, instance, [[column, number]]);
    });
  }
}

/** Reads saved replies to `query_range`. */
export function readPrometheus(
  file: InputFile,
  given: PrometheusSettings,
  onNotice?: (message: string) => void,
): Promise<void> {
  const warned = new Set<string>();
  return eachDocument(file, (raw, at) => {
    for (const reply of [raw].flat()) {
      const { status, error, warnings, data } = checked(replySchema, reply);
      if (status === 'error')
        throw new InputError(`this is Prometheus's reply to a failed query (${error}). Query again.`);
      if (!data) throw new BadRow('it has no data.result');
      for (const warning of warnings.filter((warning) => !warned.has(warning))) {
        warned.add(warning);
        onNotice?.(`${file.path}: Prometheus warned: ${warning}`);
      }
      for (const series of data.result) file.row(at, () => readSeries(file, series, given, at));
    }
  });
}
