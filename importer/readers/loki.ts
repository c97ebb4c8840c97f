import { z } from 'zod';
import { checked } from '../files/bad-row.js';
import type { DocumentReader } from '../files/json-documents.js';
import { unixTime } from '../files/times.js';
import { flatten } from './conventions.js';
import { leadingLabels } from './labels.js';
import type { LogRows } from './logs/rows.js';
import { resultsOf } from './prometheus.js';

const streamSchema = z.object({
  stream: z.record(z.string(), z.string()).default({}),
  values: z.array(z.unknown()).default([]),
  // As Loki's first API wrote them.
  labels: z.string().optional(),
  entries: z.array(z.object({ ts: z.string(), line: z.string() })).default([]),
  metric: z.never('this is a series, in a file of log streams. Save it in a file of its own').optional(),
});
const entrySchema = z.tuple([z.unknown(), z.string(), z.unknown().optional()]);

/** Reads the log streams in Loki's replies, and in the body of a push. */
export function lokiReader(rows: LogRows): DocumentReader {
  const { file, times } = rows;
  const readStream = (raw: unknown, at: string) => {
    const { stream, values, labels, entries } = checked(streamSchema, raw);
    for (const value of values) {
      file.row(at, () => {
        const [time, line, metadata] = checked(entrySchema, value);
        const own = Object.entries(flatten(metadata)).map(([name, text]) => [
          name.replace(/^(?:structuredMetadata|parsed)\./, ''),
          String(text),
        ]);
        rows.addText(unixTime(time, 1n), line, rows.labelled({ ...stream, ...Object.fromEntries(own) }));
      });
    }
    for (const { ts, line } of entries)
      file.row(at, () => rows.addText(times.read(ts), line, rows.labelled(leadingLabels(labels ?? '')?.labels ?? {})));
  };
  return (document, at) => {
    for (const stream of resultsOf(document, 'Loki', (warning) => file.warn(warning)))
      file.row(at, () => readStream(stream, at));
  };
}
