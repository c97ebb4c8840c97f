import type { Topology } from '../../../contract/telemetry.js';
import type { TimedSpan } from '../evidence/traces.js';
import { numberParam, type Params } from '../route.js';
import type { Focus, Incident, PaneProps, Range } from './incident.js';

const cleared = (...names: string[]): Params => Object.fromEntries(names.map((name) => [name, null]));

/** A filter left from earlier browsing could hide the very thing that a link leads to. */
export const NO_LINE_FILTERS = cleared('metric', 'q', 'level', 'line', 'warnings', 'event');
export const NO_FILTERS = { ...NO_LINE_FILTERS, ...cleared('trace', 'span', 'find', 'failed') };
export const NO_FOCUS = cleared('component', 't', 'from', 'to');

/** Links give times as seconds into the window. */
export function secondsIn({ startMs }: Incident, timeMs: number): number {
  return Math.round(timeMs - startMs) / 1000;
}

export function focusOf({ startMs, endMs, reportedMs }: Incident, params: URLSearchParams): Focus {
  const [timeMs = reportedMs, fromMs, toMs] = ['t', 'from', 'to'].map((name) => {
    const seconds = numberParam(params, name);
    return seconds === undefined ? undefined : Math.max(startMs, Math.min(endMs, Math.round(startMs + seconds * 1000)));
  });
  const range: Range | undefined = (fromMs ?? toMs) === undefined ? undefined : [fromMs ?? startMs, toMs ?? endMs];
  return { component: params.get('component') || null, timeMs, range };
}

export function inRange({ range }: Focus, fromMs: number, toMs = fromMs): boolean {
  return !range || (toMs >= range[0] && fromMs <= range[1]);
}

/** The range of a length around a time, kept inside the window. */
export function around(incident: Incident, timeMs: number, lengthMs: number): Params {
  const fromMs = Math.max(incident.startMs, Math.min(incident.endMs - lengthMs, Math.round(timeMs - lengthMs / 2)));
  return { from: secondsIn(incident, fromMs), to: secondsIn(incident, fromMs + lengthMs) };
}

/** Moves the focus to a time. A range that would be left behind comes along. */
export function at({ incident, focus }: Pick<PaneProps, 'incident' | 'focus'>, timeMs: number): Params {
  const { range } = focus;
  return {
    t: secondsIn(incident, timeMs),
    ...(range && !inRange(focus, timeMs) && around(incident, timeMs, range[1] - range[0])),
  };
}

/** Leads to a span in its trace, whatever the filters were. */
export function toSpan(pane: PaneProps, span: TimedSpan): Params {
  const { trace_id, span_id, component, startMs } = span;
  return { ...NO_FILTERS, ...at(pane, startMs), tab: 'traces', component, trace: trace_id, span: span_id };
}

/** Leads to an entity's metrics or, if it has none, as a provider has not, to the calls to it. */
export function toEntity({ metrics }: Incident, component: string): Params {
  return { ...NO_FILTERS, tab: metrics.components.has(component) ? 'metrics' : 'traces', component };
}

/** Whether something of a component, on a node, is in focus. A node holds its pods, and a zone its nodes. */
export function concerns(
  { component: wanted }: Focus,
  { nodes = [] }: Topology,
  component?: string,
  node?: unknown,
): boolean {
  if (wanted === null || wanted === component || wanted === node) return true;
  return nodes.some(({ name, zone }) => name === node && zone === wanted);
}

/** The row that a list in order of time starts at. There is none while the chosen row is what set the time. */
export function topRow<Row extends { timeMs: number }>(
  rows: Row[],
  chosen: Row | undefined,
  { timeMs }: Focus,
): number | null {
  if (chosen?.timeMs === timeMs) return null;
  const first = rows.findIndex((row) => row.timeMs >= timeMs);
  return first < 0 ? rows.length : first;
}
