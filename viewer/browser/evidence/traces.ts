import type { LogLine, Span } from '../../../contract/telemetry.js';
import { entry } from './metrics.js';

export interface TimedSpan extends Span {
  startMs: number;
}

export interface Trace {
  id: string;
  /** By start. */
  spans: TimedSpan[];
  root: TimedSpan;
  startMs: number;
  durationMs: number;
  errors: number;
}

/** `Date.parse` drops what is finer than a millisecond, and many spans are shorter than one. */
function preciseMs(time: string): number {
  return Date.parse(time) + Number(`0.${/\.\d{3}(\d+)/.exec(time)?.[1] ?? 0}`);
}

export function tracesOf(spans: Span[]): Trace[] {
  const groups = new Map<string, TimedSpan[]>();
  for (const span of spans) entry(groups, span.trace_id, () => []).push({ ...span, startMs: preciseMs(span.start) });
  return [...groups].flatMap(([id, members]) => {
    const [first] = members.sort((a, b) => a.startMs - b.startMs);
    if (!first) return [];
    const root = members.find((span) => span.parent_span_id === null) ?? first;
    const durationMs = members.reduce(
      (most, span) => Math.max(most, span.startMs - first.startMs + span.duration_ms),
      0,
    );
    const errors = members.filter((span) => span.status === 'error').length;
    return { id, spans: members, root, startMs: first.startMs, durationMs, errors };
  });
}

export interface SpanRow {
  span: TimedSpan;
  depth: number;
}

/** A trace's spans, each under its parent. One whose parent was not recorded starts a tree of its own. */
export function spanRows({ spans }: Trace): SpanRow[] {
  const ids = new Set(spans.map((span) => span.span_id));
  const children = new Map<string | null, TimedSpan[]>();
  for (const span of spans) entry(children, span.parent_span_id, () => []).push(span);
  const tops = spans.filter(({ parent_span_id }) => parent_span_id === null || !ids.has(parent_span_id));
  // The rest follow the tops, so that spans whose parents form a loop are shown too.
  const pending = [...tops, ...spans].map((span) => ({ span, depth: 0 })).reverse();
  const rows = new Map<TimedSpan, SpanRow>();
  for (let row = pending.pop(); row; row = pending.pop()) {
    if (rows.has(row.span)) continue;
    rows.set(row.span, row);
    for (const span of children.get(row.span.span_id)?.toReversed() ?? []) pending.push({ span, depth: row.depth + 1 });
  }
  return [...rows.values()];
}

/** The sampled span most like what a log line tells of: its component's, failed if it is, to its peer, and nearest in time. */
export function similarSpan(traces: Trace[], line: LogLine & { timeMs: number }): TimedSpan | undefined {
  const own = traces.flatMap(({ spans }) => spans.filter(({ component }) => component === line.component));
  const narrowed = (spans: TimedSpan[], test: (span: TimedSpan) => boolean) =>
    spans.some(test) ? spans.filter(test) : spans;
  const failed = line.level === 'error' || line.level === 'warn';
  const alike = narrowed(
    narrowed(own, ({ status }) => (status === 'error') === failed),
    ({ peer }) => peer === line.peer,
  );
  const distance = ({ startMs, duration_ms }: TimedSpan) => Math.abs(startMs + duration_ms - line.timeMs);
  return alike.sort((a, b) => distance(a) - distance(b))[0];
}
