import type { ComponentKind } from '../contract/telemetry.js';
import type { TracedSpan } from './read-traces.js';

/** One request that one component served, without the spans of its inner workings. */
export interface Visit {
  component: string;
  instance?: string | undefined;
  operation: string;
  /** Set where the component recorded nothing itself, and is known by its caller's span. */
  silentKind?: ComponentKind;
  /** By the caller's clock where its span is known, since two machines' clocks can differ. */
  startMs: number;
  durationMs: number;
  failed: boolean;
  /** Whether the caller went on without it. */
  detached: boolean;
  calls: Visit[];
}

/** Deeper than any real chain of calls, and shallower than the stack. */
const MAX_DEPTH = 500;

/** Where spans have no kind, OpenTelemetry's name for one that publishes still tells. */
function isProducer({ kind, name }: TracedSpan): boolean {
  return kind ? kind === 'producer' : / (?:send|publish)$/.test(name);
}

/** The requests of one trace. `broken` ones have lost their parent, so they did not come from a user. */
export function visitsOf(spans: TracedSpan[]): { whole: Visit[]; broken: Visit[] } {
  const byId = new Map(spans.map((span) => [span.id, span]));
  const parentOf = (span: TracedSpan) => byId.get(span.parent ?? '');
  const children = new Map<TracedSpan | undefined, TracedSpan[]>();
  for (const span of spans) {
    if (!children.has(parentOf(span))) children.set(parentOf(span), []);
    children.get(parentOf(span))?.push(span);
  }
  const isServed = (span: TracedSpan, parent: TracedSpan) =>
    span.component !== parent.component ||
    span.kind === 'consumer' ||
    (span.kind === 'server' && parent.kind === 'client');

  function visit(span: TracedSpan, depth: number, via?: TracedSpan): Visit {
    const { component, instance, name, durationMs, failed } = span;
    const late =
      via !== undefined &&
      via.kind !== 'client' &&
      span.startMs > via.startMs + via.durationMs &&
      durationMs > via.durationMs;
    return {
      component,
      instance,
      operation: name,
      startMs: via?.kind === 'client' ? via.startMs : span.startMs,
      durationMs,
      failed,
      detached: span.kind === 'consumer' || (via !== undefined && isProducer(via)) || late,
      calls: callsUnder(span, depth).sort((a, b) => a.startMs - b.startMs),
    };
  }

  function callsUnder(span: TracedSpan, depth: number): Visit[] {
    const below = depth < MAX_DEPTH ? (children.get(span) ?? []) : [];
    const calls = below.flatMap((child) =>
      isServed(child, span) ? visit(child, depth + 1, span) : callsUnder(child, depth + 1),
    );
    const { peer, name, peerKind, startMs, durationMs, failed } = span;
    if (calls.some(({ component }) => component === peer)) return calls.map((call) => ({ ...call, detached: false }));
    if (!peer || peer === span.component || (calls.length > 0 && span.kind !== 'producer')) return calls;
    return [
      { component: peer, operation: name, silentKind: peerKind, startMs, durationMs, failed, detached: false, calls },
    ];
  }

  const tops = children.get(undefined) ?? [];
  // A root that is a client span is the user's own side, in a browser or a load generator.
  const entries = (top: TracedSpan) => (top.kind === 'client' ? callsUnder(top, 0) : [visit(top, 0)]);
  return {
    whole: tops.filter(({ parent }) => parent === null).flatMap(entries),
    broken: tops.filter(({ parent }) => parent !== null).flatMap(entries),
  };
}

/** The time that a visit did not spend waiting for the calls that it made. */
export function ownTimeMs({ durationMs, calls }: Visit): number {
  let [waitedMs, untilMs] = [0, -Infinity];
  for (const call of calls.filter(({ detached }) => !detached)) {
    const endMs = call.startMs + call.durationMs;
    waitedMs += Math.max(0, endMs - Math.max(untilMs, call.startMs));
    untilMs = Math.max(untilMs, endMs);
  }
  return Math.max(0, durationMs - waitedMs);
}
