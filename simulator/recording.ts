import type { EventParams } from '../contract/stack.js';
import { USERS } from '../contract/telemetry.js';
import type { Additions } from './added/additions.js';
import type { PlatformState } from './platform/states.js';
import { type SpanRecord, SpanTable } from './span-table.js';
import type { Counters } from './telemetry/counters.js';

/** The parent of a span that has none. */
export const NO_PARENT = 0;
/** The trace of an event that is not about a request. */
export const NO_TRACE = -1;

/** Something that a subsystem did. It has no words until a stack renders it. */
export interface EventRecord {
  timeUs: number;
  component: string;
  instance: string;
  event: string;
  params: EventParams;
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
  /** By column: those of the catalog's own subsystems. */
  added?: Record<string, number | null>;
  /** What the values were worked out from. A case's files do not keep it. */
  counters?: Counters;
}

/**
 * All the telemetry of one run, unsampled. A user's request is a root span of the component "users". Times are
 * microseconds since the run began, by the clock of the instance that wrote them.
 */
export interface Recording {
  samples: Sample[];
  events: EventRecord[];
  spans: SpanTable;
  /** Empty with no platform. */
  states: PlatformState[];
  /** What the run had besides the built-in subsystems. */
  additions?: Additions | undefined;
}

export function emptyRecording(): Recording {
  return { samples: [], events: [], spans: new SpanTable(), states: [] };
}

const requests = new WeakMap<SpanTable, { rows: number; found: SpanRecord[] }>();

/** Those that have ended. */
export function userRequests({ spans }: Recording): readonly SpanRecord[] {
  const known = requests.get(spans);
  const found = known?.rows === spans.length ? known.found : spans.spansOf(USERS);
  requests.set(spans, { rows: spans.length, found });
  return found;
}
