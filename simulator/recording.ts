import { type LogLine, type Span, USERS } from '../contract/telemetry.js';
import { SpanTable } from './span-table.js';

/** The parent of a span that has none. */
export const NO_PARENT = 0;
/** The trace of a log line that is not about a request. */
export const NO_TRACE = -1;

/**
 * Times in a recording are microseconds since the run began, by the clock of the instance that wrote them.
 * Traces and ids are signed 32-bit integers.
 */
export interface SpanRecord {
  trace: number;
  id: number;
  parent: number;
  component: string;
  instance: string;
  name: string;
  kind: NonNullable<Span['kind']>;
  peer: string | null;
  startUs: number;
  durationUs: number;
  code: string | null;
  attempt: number;
}

export interface LogRecord {
  timeUs: number;
  component: string;
  instance: string;
  level: LogLine['level'];
  message: string;
  trace: number;
  peer: string | null;
}

export interface Sample {
  /** The end of the interval. */
  timeUs: number;
  component: string;
  instance: string;
  /** In the order of METRIC_NAMES. */
  values: (number | null)[];
}

/** All the telemetry of one run, unsampled. A user's request is a root span of the component "users". */
export interface Recording {
  samples: Sample[];
  logs: LogRecord[];
  spans: SpanTable;
}

export function emptyRecording(): Recording {
  return { samples: [], logs: [], spans: new SpanTable() };
}

export function userRequests({ spans }: Recording): SpanRecord[] {
  const requests: SpanRecord[] = [];
  for (let row = 0; row < spans.length; row++) if (spans.shape(row).component === USERS) requests.push(spans.span(row));
  return requests;
}
