import { groupBy } from '../../../../contract/group-by.js';
import { type Span, USERS } from '../../../../contract/telemetry.js';

/** One attempt at a call, with both of its sides. Either may be missing, since not every component is traced. */
export interface Call {
  caller: string;
  callee: string;
  /** The caller's span if there is one, or else the callee's. */
  span: Span;
  served: Span | undefined;
  /** Whether the callee records spans at all, so that a missing one means that it never answered. */
  traced: boolean;
  startMs: number;
  /** The calls that the callee made to serve it, in order. */
  calls: Call[];
}

const isOutgoing = ({ kind, peer }: Span) => peer !== undefined && (kind === 'client' || kind === 'producer');
const endMs = ({ startMs, span }: Call) => startMs + span.duration_ms;

export function flatten(call: Call): Call[] {
  return [call, ...call.calls.flatMap(flatten)];
}

function treeOf(spans: readonly Span[], tracing: ReadonlySet<string>): Call[] {
  const children = groupBy(spans, ({ parent_span_id }) => parent_span_id);
  const ids = new Set(spans.map(({ span_id }) => span_id));
  const childrenOf = ({ span_id }: Span): Span[] => {
    const found = children.get(span_id) ?? [];
    // Each list is handed out once, so repeated ids in collected traces cannot make a loop.
    children.delete(span_id);
    return found;
  };
  const callOf = (span: Span, caller: string): Call => {
    const callee = isOutgoing(span) ? (span.peer ?? span.component) : span.component;
    const below = childrenOf(span);
    const served = isOutgoing(span) ? below.find((one) => one.component === callee && !isOutgoing(one)) : span;
    const made = below.flatMap((one) => (one === served ? childrenOf(one) : one));
    const calls = made.map((one) => callOf(one, callee)).sort((a, b) => a.startMs - b.startMs);
    return { caller, callee, span, served, traced: tracing.has(callee), startMs: Date.parse(span.start), calls };
  };
  const tops = spans.filter(({ parent_span_id }) => parent_span_id === null || !ids.has(parent_span_id));
  const trees = tops.map((span) => callOf(span, isOutgoing(span) ? span.component : USERS));
  const [root, ...orphans] = trees.sort(
    (a, b) => Number(b.span.parent_span_id === null) - Number(a.span.parent_span_id === null) || a.startMs - b.startMs,
  );
  if (!root) return [];
  // An untraced component cuts the trace. What it called belongs under the call to it that was open then.
  for (const orphan of orphans) {
    const open = flatten(root).findLast(
      (call) => !call.traced && call.startMs <= orphan.startMs && orphan.startMs <= endMs(call),
    );
    open?.calls.push({ ...orphan, caller: open.callee });
  }
  return [root];
}

/** The root call of each trace. */
export function buildRequests(spans: readonly Span[]): Call[] {
  const tracing = new Set(spans.map(({ component }) => component));
  return [...groupBy(spans, ({ trace_id }) => trace_id).values()].flatMap((trace) => treeOf(trace, tracing));
}

/** The calls that the callee waited for. A queue delivers after it has answered. */
export function awaited(call: Call): Call[] {
  return call.calls.filter(({ served, span }) => served?.kind !== 'consumer' && span.kind !== 'consumer');
}

/** The time that the callee spent in none of its calls: working, or waiting for a worker or a connection. */
export function ownTimeMs(call: Call): number {
  if (call.traced && !call.served) return 0;
  let coveredMs = 0;
  let reachedMs = Number.NEGATIVE_INFINITY;
  for (const made of awaited(call)) {
    coveredMs += Math.max(0, endMs(made) - Math.max(reachedMs, made.startMs));
    reachedMs = Math.max(reachedMs, endMs(made));
  }
  return Math.max(0, (call.served ?? call.span).duration_ms - coveredMs);
}

/** The time that the caller waited and the callee did not see. */
export function linkTimeMs({ span, served, traced }: Call): number {
  return traced ? Math.max(0, span.duration_ms - (served?.duration_ms ?? 0)) : 0;
}
