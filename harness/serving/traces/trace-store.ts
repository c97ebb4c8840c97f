import { sha256 } from '../../../contract/digest.js';
import type { Evidence } from '../../../contract/evidence.js';
import { groupBy } from '../../../contract/group-by.js';
import type { Span } from '../../../contract/telemetry.js';
import { badRequest } from '../api.js';
import { type Range, usOfIso } from '../times.js';

export type Attributes = Record<string, string | number | boolean>;

export interface ServedSpan extends Pick<Span, 'name' | 'status'> {
  id: string;
  parentId: string | undefined;
  parent?: ServedSpan | undefined;
  trace: Trace;
  kind: string;
  statusMessage: string;
  startUs: number;
  durationUs: number;
  /** Spans of one process share the object. */
  resource: Attributes;
  attributes: Attributes;
  events: { name: string; timeUs: number; attributes: Attributes }[];
}

export interface Trace {
  id: string;
  spans: ServedSpan[];
  root: ServedSpan | undefined;
  startUs: number;
  endUs: number;
}

/** A collected case may have ids of any form. */
const hexId = (id: string, digits: number) =>
  id.length <= digits && /^[\da-f]+$/i.test(id) ? id.toLowerCase().padStart(digits, '0') : sha256(id).slice(0, digits);

const isOfResource = ([key]: [string, unknown]) => /^(k8s|service)\./.test(key);

export class TraceStore {
  /** The latest first. */
  readonly all: Trace[];
  private readonly byId: Map<string, Trace>;
  private readonly resources = new Map<string, Attributes>();
  private readonly deployments: Set<string>;

  constructor({ spans, objects = [] }: Evidence) {
    this.deployments = new Set(
      objects.flatMap(({ object }) => (object.kind === 'Deployment' ? object.metadata.name : [])),
    );
    const traces = Array.from(
      groupBy(spans, ({ trace_id }) => trace_id),
      ([id, own]) => this.traceOf(id, own),
    );
    this.all = traces.sort((a, b) => b.startUs - a.startUs);
    this.byId = new Map(traces.map((trace) => [trace.id, trace]));
  }

  get(id: string): Trace | undefined {
    if (!/^[\da-f]{1,32}$/i.test(id)) throw badRequest(`trace IDs can only contain up to 32 hex characters: "${id}"`);
    return this.byId.get(hexId(id, 32));
  }

  overlapping([startUs, endUs]: Range): Trace[] {
    return this.all.filter((trace) => trace.endUs >= startUs && trace.startUs <= endUs);
  }

  private traceOf(id: string, own: Span[]): Trace {
    const trace: Trace = { id: hexId(id, 32), spans: [], root: undefined, startUs: Infinity, endUs: 0 };
    trace.spans = own.map((span) => this.spanOf(span, trace)).sort((a, b) => a.startUs - b.startUs);
    const byId = new Map(trace.spans.map((span) => [span.id, span]));
    for (const span of trace.spans) {
      span.parent = byId.get(span.parentId ?? '');
      if (!span.parentId) trace.root ??= span;
      trace.startUs = Math.min(trace.startUs, span.startUs);
      trace.endUs = Math.max(trace.endUs, span.startUs + span.durationUs);
    }
    return trace;
  }

  private spanOf(span: Span, trace: Trace): ServedSpan {
    const { component, instance, peer, attempt, parent_span_id: parent } = span;
    const given = Object.entries(span.attributes ?? {});
    const process = {
      'service.name': component,
      ...(instance && { 'service.instance.id': instance }),
      ...(this.deployments.has(component) && { 'k8s.deployment.name': component }),
      ...Object.fromEntries(given.filter(isOfResource)),
    };
    const key = Object.values(process).join('\n');
    if (!this.resources.has(key)) this.resources.set(key, process);
    return {
      id: hexId(span.span_id, 16),
      parentId: parent ? hexId(parent, 16) : undefined,
      trace,
      name: span.name,
      kind: span.kind ?? 'unspecified',
      status: span.status,
      statusMessage: span.code ?? '',
      startUs: usOfIso(span.start),
      durationUs: Math.round(1000 * span.duration_ms),
      resource: this.resources.get(key) as Attributes,
      attributes: {
        ...Object.fromEntries(given.filter((entry) => !isOfResource(entry))),
        ...(peer && { 'peer.service': peer }),
        ...(attempt && { attempt }),
      },
      events: (span.events ?? []).map(({ name, time, attributes }) => ({ name, timeUs: usOfIso(time), attributes })),
    };
  }
}
