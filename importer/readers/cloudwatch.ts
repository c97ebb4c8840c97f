import { z } from 'zod';
import { BadRow, checked, required } from '../files/bad-row.js';
import type { DocumentReader } from '../files/json-documents.js';
import { measurement } from '../files/numbers.js';
import { flatten } from './conventions.js';
import type { LogRows } from './logs/rows.js';
import { numeric } from './otlp-values.js';

const events = z.array(z.unknown()).optional();
const documentSchema = z.object({
  // filter-log-events and get-log-events
  events,
  // A subscription, as Firehose and Lambda get it
  messageType: z.string().optional(),
  logGroup: z.string().optional(),
  logStream: z.string().optional(),
  logEvents: events,
  // get-query-results
  results: events,
  status: z.string().optional(),
  // get-metric-data
  MetricDataResults: z
    .array(
      z.object({
        Id: z.string(),
        Label: z.string().optional(),
        Timestamps: z.array(numeric),
        Values: z.array(numeric),
      }),
    )
    .optional(),
  // get-metric-statistics
  Label: z.string().optional(),
  Datapoints: z.array(z.looseObject({ Timestamp: numeric, Unit: z.string().optional() })).optional(),
  nextToken: z.string().optional(),
  NextToken: z.string().optional(),
});
const eventSchema = z.object({ timestamp: numeric, message: z.string(), logStreamName: z.string().optional() });
const resultSchema = z.array(z.object({ field: z.string(), value: z.string().default('') }));

function readMetrics({ file, times, given }: LogRows, document: z.infer<typeof documentSchema>, at: string): void {
  const { MetricDataResults: results = [], Label, Datapoints = [] } = document;
  const put = (metric: string, time: unknown, raw: unknown, unit = given.unit) =>
    file.row(at, () => {
      const component = required(given.component, 'component. Give this file a "component"');
      const value = measurement(raw);
      file.describeMetric(metric, unit ?? 'not stated', 'As the source recorded it.');
      if (value !== null) file.metrics(times.read(time), component, given.instance ?? component, [[metric, value]]);
    });
  for (const { Id, Label = Id, Timestamps, Values } of results) {
    const isShared = results.some((other) => other.Id !== Id && other.Label === Label);
    const metric = (results.length === 1 && given.metric) || (isShared ? `${Label}{id=${Id}}` : Label);
    for (const [i, time] of Timestamps.entries()) put(metric, time, Values[i]);
  }
  for (const { Timestamp, Unit, ExtendedStatistics, ...statistics } of Datapoints) {
    for (const [name, value] of Object.entries({ ...flatten(statistics), ...flatten(ExtendedStatistics) }))
      put(`${given.metric ?? Label ?? 'value'}.${name}`, Timestamp, value, name === 'SampleCount' ? 'count' : Unit);
  }
}

/** Reads the JSON that CloudWatch's API and subscriptions give for logs and metrics. */
export function cloudwatchReader(rows: LogRows): DocumentReader {
  const { file, times } = rows;
  return (raw, at) => {
    for (const item of Array.isArray(raw) && !Array.isArray(raw[0])
      ? raw
      : [Array.isArray(raw) ? { results: raw } : raw]) {
      const document = checked(documentSchema, item);
      const { events, logEvents, logGroup, logStream, results, status = 'Complete' } = document;
      if (!(events ?? logEvents ?? results ?? document.MetricDataResults ?? document.Datapoints))
        throw new BadRow('it has no events, logEvents, results, MetricDataResults or Datapoints');
      if (document.messageType === 'CONTROL_MESSAGE') continue;
      if (document.nextToken ?? document.NextToken)
        file.warn('A reply has a next token, so there may be more to fetch.');
      if (status !== 'Complete') file.warn(`The query's status was ${status}, so its results may be partial.`);
      for (const event of events ?? logEvents ?? []) {
        file.row(at, () => {
          const { timestamp, message, logStreamName = logStream } = checked(eventSchema, event);
          rows.addText(times.read(timestamp), message, { instance: logStreamName, group: logGroup });
        });
      }
      for (const result of results ?? []) {
        file.row(at, () =>
          rows.addRecord(Object.fromEntries(checked(resultSchema, result).map(({ field, value }) => [field, value]))),
        );
      }
      readMetrics(rows, document, at);
    }
  };
}
