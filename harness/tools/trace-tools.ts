import { z } from 'zod';
import { quantile } from '../../contract/averages.js';
import { InputError } from '../../contract/errors.js';
import type { Evidence } from '../../contract/evidence.js';
import { groupBy } from '../../contract/group-by.js';
import type { Span } from '../../contract/telemetry.js';
import { inScope, matcher, pattern, scope } from './filters.js';
import { brief, defineTool, fieldsText, offset } from './tool.js';

const spanQuery = z.strictObject({
  ...scope,
  pattern: pattern.describe("A regular expression (RE2, any case) that the span's name must contain."),
  peer: z.string().optional().describe('Only calls to this component.'),
  errors_only: z.boolean().default(false).describe('Only spans that failed.'),
  min_duration_ms: z.number().optional().describe('Only spans at least this long.'),
  offset,
});

/** On a platform, the two searches take this too. */
export const attributeFilter = {
  attributes: z
    .record(z.string(), z.union([z.string(), z.number()]))
    .optional()
    .describe('Only spans with these attributes, such as {"k8s.node.name": "node-2"}.'),
};

function findSpans(evidence: Evidence, query: z.output<typeof spanQuery> & Pick<Span, 'attributes'>): Span[] {
  const matches = matcher(query.pattern);
  const wanted = Object.entries(query.attributes ?? {});
  return inScope(evidence, evidence.spans, query, ({ start }) => start).filter(
    ({ status, duration_ms, peer, name, attributes }) =>
      wanted.every(([key, value]) => `${attributes?.[key]}` === `${value}`) &&
      (!query.errors_only || status === 'error') &&
      duration_ms >= (query.min_duration_ms ?? -Infinity) &&
      peer === (query.peer ?? peer) &&
      matches(name),
  );
}

export function operationOf({ component, kind, name, peer }: Span): string {
  return [component, kind, name, peer && `-> ${peer}`].filter(Boolean).join(' ');
}

function spanText(span: Span): string {
  const { duration_ms, status, code, attempt, instance } = span;
  return `${operationOf(span)} ${brief(duration_ms)} ms ${status}${fieldsText({ code, attempt, instance })}`;
}

function inOrderOfTime(spans: readonly Span[]): Span[] {
  const timed = spans.map((span) => ({ span, startMs: Date.parse(span.start) }));
  return timed.sort((a, b) => a.startMs - b.startMs).map(({ span }) => span);
}

export const findTraces = defineTool({
  name: 'find_traces',
  description: 'Sampled traces that hold a matching span, each with the first such span.',
  input: spanQuery.extend({
    order: z.enum(['time', 'duration']).default('time').describe('Earliest or longest first.'),
  }),
  read(evidence, query) {
    const found = findSpans(evidence, query);
    const ordered = query.order === 'time' ? inOrderOfTime(found) : found.sort((a, b) => b.duration_ms - a.duration_ms);
    const traces = [...groupBy(ordered, ({ trace_id }) => trace_id).values()];
    return {
      heading: 'trace_id start component kind name duration status',
      lines: traces.map(([span]) => `${span.trace_id} ${span.start} ${spanText(span)}`),
    };
  },
});

export const groupSpans = defineTool({
  name: 'group_spans',
  description: 'For each operation, in order of name: the count, errors and durations of its sampled spans.',
  input: spanQuery,
  read(evidence, query) {
    const lines = [...groupBy(findSpans(evidence, query), operationOf)].map(([operation, spans]) => {
      const durations = spans.map((span) => span.duration_ms);
      const errors = spans.filter(({ status }) => status === 'error').length;
      return `${operation}: ${spans.length} ${errors} ${brief(quantile(durations, 0.5))} ${brief(quantile(durations, 0.95))}`;
    });
    return { heading: 'component kind name: count errors p50_ms p95_ms', lines: lines.sort() };
  },
});

const DEEPEST_INDENT = 30;

export const getTrace = defineTool({
  name: 'get_trace',
  description: "One trace's spans, as a tree.",
  input: z.strictObject({ trace_id: z.string().describe('From find_traces or a log line.'), offset }),
  read(evidence, { trace_id }) {
    const spans = inOrderOfTime(evidence.spans.filter((span) => span.trace_id === trace_id));
    const [first] = spans;
    if (!first) throw new InputError('No span has that trace_id. Only some requests are sampled.');
    const ids = new Set(spans.map((span) => span.span_id));
    const children = groupBy(spans, ({ parent_span_id: id }) => (id !== null && ids.has(id) ? id : null));
    // Collected traces can lack a parent or hold a cycle, so every span is tried as a root after the true roots.
    const waiting = [...(children.get(null) ?? []), ...spans].map((span) => ({ span, depth: 0 })).reverse();
    const lines = new Map<Span, string>();
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { span, depth } = next;
      if (lines.has(span)) continue;
      const laterMs = Date.parse(span.start) - Date.parse(first.start);
      const more = fieldsText({ span_id: span.span_id, ...span.attributes, ...span.events?.[0]?.attributes });
      lines.set(span, `${' '.repeat(Math.min(depth, DEEPEST_INDENT))}+${laterMs} ${spanText(span)}${more}`);
      for (const child of children.get(span.span_id)?.toReversed() ?? [])
        waiting.push({ span: child, depth: depth + 1 });
    }
    return {
      heading: `+ms after ${first.start}, component kind name duration status; children are indented`,
      lines: [...lines.values()],
    };
  },
});
