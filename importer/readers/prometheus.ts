import { z } from 'zod';
import { InputError } from '../../contract/errors.js';
import type { RowSettings } from '../../contract/incident.js';
import { NS_PER_S } from '../../contract/nanoseconds.js';
import { BadRow, checked } from '../files/bad-row.js';
import type { InputFile } from '../files/input-file.js';
import type { DocumentReader } from '../files/json-documents.js';
import { measurement } from '../files/numbers.js';
import { unixTime } from '../files/times.js';
import { SeriesNames } from './series-names.js';

const results = z.array(z.unknown());
const replySchema = z.object({
  status: z.string().optional(),
  error: z.string().optional(),
  warnings: z.array(z.string()).default([]),
  data: z.object({ result: results.default([]) }).optional(),
  result: results.optional(),
  streams: results.optional(),
});
const sample = z.tuple([z.unknown(), z.unknown()]);
const seriesSchema = z.object({
  metric: z.record(z.string(), z.string()).default({}),
  values: z.array(sample).optional(),
  value: sample.optional(),
  timestamps: z.never('this is an export of VictoriaMetrics. Save its reply to query_range').optional(),
});

/** The series or streams in a reply of Prometheus or Loki, or in any part of one that was cut out with jq. */
export function resultsOf(document: unknown, server: string, onWarning: (warning: string) => void): unknown[] {
  return [document].flat().flatMap((item) => {
    if (typeof item === 'object' && item && ['metric', 'stream', 'entries'].some((key) => key in item)) return [item];
    const { status, error, warnings, data, result, streams } = checked(replySchema, item);
    if (status === 'error')
      throw new InputError(`this is ${server}'s reply to a failed query (${error}). Query again.`);
    for (const warning of warnings) onWarning(`${server} warned: ${warning}`);
    const found = data?.result ?? result ?? streams;
    if (!found) throw new BadRow('it has no data.result');
    return found;
  });
}

/** Reads replies to `query_range` and `query`. */
export function prometheusReader(
  file: InputFile,
  given: RowSettings,
  onNotice?: (message: string) => void,
): DocumentReader {
  const names = new SeriesNames(file, given);
  const warned = new Set<string>();
  const warn = (warning: string) => {
    if (!warned.has(warning)) onNotice?.(`${file.path}: ${warning}`);
    warned.add(warning);
  };
  const readSeries = (raw: unknown, at: string) => {
    const { metric, values, value } = checked(seriesSchema, raw);
    const { component, instance, column } = names.of(metric);
    const samples = values ?? (value && [value]);
    if (!samples) throw new BadRow('the series has no values. Query a native histogram with histogram_quantile');
    file.describeMetric(column, given.unit ?? 'not stated', 'The result of a Prometheus query.');
    for (const [time, text] of samples) {
      file.row(at, () => {
        const number = measurement(text);
        if (number !== null) file.metrics(unixTime(time, NS_PER_S), component, instance, [[column, number]]);
      });
    }
  };
  return (raw, at) => {
    for (const series of resultsOf(raw, 'Prometheus', warn)) file.row(at, () => readSeries(series, at));
  };
}
