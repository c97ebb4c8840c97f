import type { LogLine, Span } from '../contract/telemetry.js';

/** The parent of a span that has none. */
export const NO_PARENT = 0;
/** The trace of a log line that is not about a request. */
export const NO_TRACE = -1;

/** Times in a recording are microseconds since the run began, by the clock of the instance that wrote them. */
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
  spans: SpanRecord[];
}
