import { z } from 'zod';
import { NS_PER_US } from '../../contract/nanoseconds.js';
import { spanSchema as storedSpan } from '../../contract/telemetry.js';
import { checked, required } from '../files/bad-row.js';
import type { Attributes, InputFile } from '../files/input-file.js';
import type { DocumentReader } from '../files/json-documents.js';
import { unixTime } from '../files/times.js';
import { flatten, instanceOf, peerOf } from './conventions.js';
import { idOf, numeric } from './otlp-values.js';

const tags = z.array(z.object({ key: z.string(), value: z.unknown().optional() })).nullish();
const processSchema = z.object({ serviceName: z.string(), tags });
const traceSchema = z.object({ spans: z.array(z.unknown()), processes: z.record(z.string(), processSchema).nullish() });
const replySchema = z.object({
  data: z.array(z.unknown()).nullable(),
  errors: z
    .array(z.object({ msg: z.string() }))
    .nullish()
    .catch(null),
});
const spanSchema = z.object({
  traceID: z.string(),
  spanID: z.string(),
  parentSpanID: z.string().optional(),
  operationName: z.string().default(''),
  references: z.array(z.object({ refType: z.string().optional(), traceID: z.string(), spanID: z.string() })).nullish(),
  startTime: numeric,
  duration: z.number().nonnegative().default(0),
  tags,
  logs: z.array(z.object({ fields: tags })).nullish(),
  processID: z.string().optional(),
  process: processSchema.nullish(),
});

function attributesOf(pairs: z.infer<typeof tags>, prefix = '', into: Attributes = {}): Attributes {
  for (const { key, value } of pairs ?? []) flatten(value, prefix + key, into);
  return into;
}

function readSpan(file: InputFile, raw: unknown, processes: z.infer<typeof traceSchema>['processes']): void {
  const span = checked(spanSchema, raw);
  const process = span.process ?? processes?.[span.processID ?? ''];
  const { 'span.kind': kindTag, ...attributes } = attributesOf(span.tags);
  for (const [i, { fields }] of (span.logs ?? []).entries()) attributesOf(fields, `event.${i}.`, attributes);
  const kind = storedSpan.shape.kind.safeParse(kindTag).data;
  const references = span.references?.filter(({ traceID }) => traceID === span.traceID) ?? [];
  const parent = references.find(({ refType }) => refType === 'CHILD_OF') ?? references[0];
  const code = attributes['otel.status_code'];
  // Jaeger drops leading zeros, and other signals that name the trace do not.
  const padded = (id: string | undefined, digits: number) => idOf(id)?.padStart(digits, '0');
  file.span(unixTime(span.startTime, NS_PER_US), {
    trace_id: required(padded(span.traceID, 32), 'traceID'),
    span_id: required(padded(span.spanID, 16), 'spanID'),
    parent_span_id: padded(parent?.spanID ?? span.parentSpanID, 16) ?? null,
    component: required(process?.serviceName, 'process'),
    instance: instanceOf(attributesOf(process?.tags)),
    name: span.operationName,
    kind,
    peer: peerOf(kind, attributes),
    duration_ms: span.duration / 1000,
    status: String(attributes.error) === 'true' || code === 'ERROR' ? 'error' : code === 'OK' ? 'ok' : 'unset',
    attributes,
  });
}

/** Reads Jaeger's JSON: a reply of its API, or single traces. */
export function jaegerReader(file: InputFile): DocumentReader {
  return (raw, at) => {
    const reply = replySchema.safeParse(raw).data;
    for (const { msg } of reply?.errors ?? []) file.warn(`Jaeger reported: ${msg}`);
    for (const trace of reply ? (reply.data ?? []) : [raw].flat()) {
      file.row(at, () => {
        const { spans, processes } = checked(traceSchema, trace);
        for (const span of spans) file.row(at, () => readSpan(file, span, processes));
      });
    }
  };
}
