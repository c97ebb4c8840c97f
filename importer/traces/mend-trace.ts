import { createHash } from 'node:crypto';
import type { Span } from '../../contract/telemetry.js';

/** What it takes to place a span in its trace. */
export type Linked = Pick<
  Span,
  'trace_id' | 'span_id' | 'parent_span_id' | 'component' | 'kind' | 'peer' | 'duration_ms'
>;

export interface Timed {
  span: Linked & { name?: string };
  startMs: number;
}

const isCaller = ({ kind }: Linked) => kind === 'client' || kind === 'producer';

/** Exports differ in precision and letter case, and Jaeger moves spans to make up for skewed clocks. */
function isCopy(a: Timed, b: Timed): boolean {
  const isAlike = Math.abs(a.startMs - b.startMs) < 1 || Math.abs(a.span.duration_ms - b.span.duration_ms) < 0.002;
  const isNamedAlike = a.span.name?.toLowerCase() === b.span.name?.toLowerCase();
  return isAlike && isNamedAlike && a.span.component === b.span.component && a.span.kind === b.span.kind;
}

/** Of spans that share an id, the one that made the call. Where none has a kind, that is the parent's component. */
function callerAmong(halves: Linked[], parents: Linked[]): Linked | undefined {
  const ofParent = (half: Linked) => parents.some(({ component }) => component === half.component);
  const kindless = halves.filter(({ kind }) => !kind).sort((a, b) => b.duration_ms - a.duration_ms);
  const isOneComponent = halves.every(({ component }) => component === halves[0]?.component);
  return halves.find(isCaller) ?? (isOneComponent ? undefined : (kindless.find(ofParent) ?? kindless[0]));
}

/**
 * Makes a tree of one trace's spans, in place. A span that was exported twice is there once. Where a client and its
 * server share an id, as in B3, the server gets an id of its own and becomes the client's child.
 */
export function mendTrace<T extends Timed>(all: T[], onCopy: (copy: T) => void): T[] {
  const byId = new Map<string, T[]>();
  const unique = all.filter((item) => {
    const alike = byId.get(item.span.span_id) ?? [];
    byId.set(item.span.span_id, alike);
    if (!alike.some((other) => isCopy(other, item))) return alike.push(item);
    onCopy(item);
    return false;
  });
  const spans = unique.map(({ span }) => span);
  if (byId.size < unique.length) separate(spans, (id) => byId.get(id ?? '')?.map(({ span }) => span) ?? []);
  // An ORM's span and its driver's are one call to the database.
  const wrappers = new Set(spans.flatMap(({ peer, parent_span_id }) => (peer ? [parent_span_id] : [])));
  for (const span of spans) if (span.peer && !isCaller(span) && wrappers.has(span.span_id)) span.peer = undefined;
  return unique;
}

function separate(spans: Linked[], withId: (id: string | null) => Linked[]): void {
  const [ids, parents] = [new Map<Linked, string>(), new Map<Linked, Linked | undefined>()];
  const callers = new Map<string, Linked | undefined>();
  const callerOf = (id: string) => {
    if (!callers.has(id)) callers.set(id, callerAmong(withId(id), withId(withId(id)[0]?.parent_span_id ?? null)));
    return callers.get(id);
  };
  for (const span of spans) {
    const { span_id, parent_span_id, component } = span;
    const [halves, caller] = [withId(span_id), callerOf(span_id)];
    if (span !== (caller ?? halves[0]))
      ids.set(
        span,
        createHash('sha256')
          .update(`${span_id} ${halves.indexOf(span)}`)
          .digest('hex')
          .slice(0, 16),
      );
    const above = withId(parent_span_id);
    const served = above.filter((half) => half !== callerOf(parent_span_id ?? ''));
    const isOwn = (half: Linked) => half.component === component;
    const parent = served.find(isOwn) ?? above.find(isOwn) ?? served[0] ?? above[0];
    parents.set(span, caller && caller !== span && !isCaller(span) ? caller : parent);
  }
  for (const [span, id] of ids) span.span_id = id;
  for (const [span, parent] of parents) if (parent) span.parent_span_id = parent.span_id;
}
