import { nsOfIso } from '../../contract/nanoseconds.js';
import { spanSchema } from '../../contract/telemetry.js';
import { checked } from '../files/bad-row.js';
import type { Reader } from '../files/input-file.js';
import { parseExactly } from '../files/json-documents.js';
import { NEZHA_TRACE_COLUMNS, readNezhaTraces } from './nezha.js';
import { readRcaevalTraces } from './rcaeval.js';

const readCaseSpans: Reader = (file) =>
  file.lines((line) => {
    const { start, ...span } = checked(spanSchema, parseExactly(line));
    file.span(nsOfIso(start), span);
  });

/** The reader of a file that has a span a row: a case's traces.jsonl, or Nezha's or RCAEval's trace CSV. */
export function spanRowsReader(head: string): Reader | undefined {
  const [first = ''] = head.split('\n', 1);
  if (first.startsWith('{'))
    return ['parent_span_id', 'duration_ms', 'start'].every((key) => first.includes(`"${key}"`))
      ? readCaseSpans
      : undefined;
  if (NEZHA_TRACE_COLUMNS.every((name) => first.includes(name))) return readNezhaTraces;
  return first.includes('traceID,spanID,serviceName') ? (file) => readRcaevalTraces(file, undefined) : undefined;
}
