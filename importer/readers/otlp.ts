import { z } from 'zod';
import { BadRow, checked, required } from '../files/bad-row.js';
import type { Attributes, InputFile } from '../files/input-file.js';
import type { DocumentReader } from '../files/json-documents.js';
import { unixTime } from '../files/times.js';
import { peerOf } from './conventions.js';
import { levelInAnyLayout, levelOf } from './logs/levels.js';
import { OtlpMetrics } from './otlp-metrics.js';
import { attributesOf, enumOf, idOf, list, numeric, type Origin, originOf, plainValue } from './otlp-values.js';

const scopes = z.array(z.object({ spans: list, logRecords: list, metrics: list })).nullish();
const resources = z
  .array(
    z.object({
      resource: z.object({ attributes: list }).nullish(),
      scopeSpans: scopes,
      instrumentationLibrarySpans: scopes,
      scopeLogs: scopes,
      instrumentationLibraryLogs: scopes,
      scopeMetrics: scopes,
      instrumentationLibraryMetrics: scopes,
    }),
  )
  .optional();
const signals = z.object({
  resourceSpans: resources,
  resourceLogs: resources,
  resourceMetrics: resources,
  batches: resources,
});
const documentSchema = signals.extend({ result: signals.optional(), trace: signals.optional() });

const spanSchema = z.object({
  traceId: z.string(),
  spanId: z.string(),
  parentSpanId: z.string().nullish(),
  name: z.string().default(''),
  kind: numeric.optional(),
  startTimeUnixNano: numeric,
  endTimeUnixNano: numeric,
  attributes: list,
  status: z.object({ code: numeric.optional(), message: z.string().optional() }).nullish(),
  events: z
    .array(z.object({ name: z.string().default('event'), timeUnixNano: numeric.optional(), attributes: list }))
    .nullish(),
});

const logSchema = z.object({
  timeUnixNano: numeric.optional(),
  observedTimeUnixNano: numeric.optional(),
  severityNumber: numeric.optional(),
  severityText: z.string().optional(),
  body: z.unknown().optional(),
  attributes: list,
  traceId: z.string().optional(),
});

/** By their numbers in OTLP. */
export const SPAN_KINDS = [undefined, 'internal', 'server', 'client', 'producer', 'consumer'] as const;
export const SPAN_STATUSES = ['unset', 'ok', 'error'] as const;
const SEVERITIES = ['debug', 'debug', 'info', 'warn', 'error', 'error'] as const;

function readSpan(file: InputFile, raw: unknown, resource: Attributes, given: Origin): void {
  const span = checked(spanSchema, raw);
  const [startNs, endNs] = [unixTime(span.startTimeUnixNano, 1n), unixTime(span.endTimeUnixNano, 1n)];
  if (endNs < startNs) throw new BadRow('it ends before it starts');
  const kind = SPAN_KINDS[enumOf(span.kind, SPAN_KINDS.map(String))];
  const attributes = attributesOf(span.attributes);
  if (span.status?.message) attributes['status.message'] = span.status.message;
  for (const [i, event] of (span.events ?? []).entries()) {
    const fields = { name: event.name, ...attributesOf(event.attributes) };
    for (const [name, value] of Object.entries(fields)) attributes[`event.${i}.${name}`] = value;
  }
  file.span(startNs, {
    trace_id: required(idOf(span.traceId), 'traceId'),
    span_id: required(idOf(span.spanId), 'spanId'),
    parent_span_id: idOf(span.parentSpanId) ?? null,
    ...originOf(resource, given),
    name: span.name,
    kind,
    peer: peerOf(kind, attributes),
    duration_ms: Number(endNs - startNs) / 1e6,
    status: SPAN_STATUSES[enumOf(span.status?.code, [...SPAN_STATUSES])] ?? 'unset',
    attributes,
  });
}

function readLog(file: InputFile, raw: unknown, resource: Attributes, given: Origin): void {
  const record = checked(logSchema, raw);
  const time = [record.timeUnixNano, record.observedTimeUnixNano].find((time) => Number(time));
  const body = plainValue(record.body) ?? '';
  const message = typeof body === 'string' ? body : JSON.stringify(body);
  const named = record.severityText ?? String(record.severityNumber ?? '').replace('SEVERITY_NUMBER_', '');
  const level = SEVERITIES[Math.ceil(Number(record.severityNumber) / 4) - 1] ?? levelOf(named);
  const { component, instance = component } = originOf(resource, given);
  file.log(unixTime(time, 1n), {
    component,
    instance,
    level: level === 'unknown' ? levelInAnyLayout(message) : level,
    message,
    trace_id: idOf(record.traceId),
    attributes: attributesOf(record.attributes),
  });
}

/** Reads OTLP/JSON traces, logs and metrics, also as Jaeger and Tempo wrap them. */
export function otlpReader(file: InputFile, given: Origin): DocumentReader {
  const metrics = new OtlpMetrics(file);
  return (raw, at) => {
    for (const item of [raw].flat()) {
      const { result, trace, ...direct } = checked(documentSchema, item);
      const groups = Object.values(result ?? trace ?? direct);
      if (groups.length === 0 && Object.keys(item ?? {}).length > 0) {
        throw new BadRow('it has no resourceSpans, resourceLogs or resourceMetrics');
      }
      for (const { resource, ...scopes } of groups.flatMap((group) => group ?? [])) {
        const attributes = attributesOf(resource?.attributes);
        for (const scope of Object.values(scopes).flatMap((scope) => scope ?? [])) {
          for (const span of scope.spans ?? []) file.row(at, () => readSpan(file, span, attributes, given));
          for (const log of scope.logRecords ?? []) file.row(at, () => readLog(file, log, attributes, given));
          for (const metric of scope.metrics ?? [])
            file.row(at, () => metrics.read(metric, originOf(attributes, given), at));
        }
      }
    }
  };
}
