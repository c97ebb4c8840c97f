import { z } from 'zod';
import { NS_PER_US } from '../../contract/nanoseconds.js';
import { spanSchema as storedSpan } from '../../contract/telemetry.js';
import { checked, required } from '../files/bad-row.js';
import type { Attributes, InputFile } from '../files/input-file.js';
import type { DocumentReader } from '../files/json-documents.js';
import { unixTime } from '../files/times.js';
import { flatten, instanceOf, peerOf } from './conventions.js';
import { idOf, numeric, type Origin } from './otlp-values.js';

const endpoint = z.object({ serviceName: z.string(), ipv4: z.string(), ipv6: z.string() }).partial().optional();
const spanSchema = z.object({
  traceId: z.string(),
  id: z.string(),
  parentId: z.string().optional(),
  name: z.string().default(''),
  kind: z.string().trim().toLowerCase().pipe(storedSpan.shape.kind.unwrap()).optional(),
  shared: z.boolean().optional(),
  timestamp: numeric.optional(),
  duration: z.coerce.number().nonnegative().optional(),
  localEndpoint: endpoint,
  remoteEndpoint: endpoint,
  tags: z.record(z.string(), z.unknown()).default({}),
  annotations: z.array(z.object({ timestamp: numeric, value: z.string(), endpoint })).default([]),
  binaryAnnotations: z.array(z.object({ key: z.string(), value: z.unknown().optional(), endpoint })).optional(),
});
type ZipkinSpan = z.infer<typeof spanSchema>;

/** Version 1 tells each side of a call by the annotations that begin and end it, and its peer by a third. */
const SIDES = [
  { kind: 'client', begin: 'cs', end: 'cr', peer: 'sa' },
  { kind: 'server', begin: 'sr', end: 'ss', peer: 'ca' },
  { kind: 'producer', begin: 'ms', end: 'ws', peer: 'ma' },
  { kind: 'consumer', begin: 'mr', end: 'mr', peer: 'ma' },
] as const;
const MARKS: string[] = SIDES.flatMap(({ begin, end, peer }) => [begin, end, peer]);

/** A span of version 1 as spans of version 2: one for each side that it holds. */
function halvesOf(span: ZipkinSpan): ZipkinSpan[] {
  const { annotations, binaryAnnotations: pairs = [] } = span;
  const mark = (value: string) => annotations.find((annotation) => annotation.value === value);
  const sides = SIDES.filter(({ begin }) => mark(begin));
  const hosts = sides.map(({ begin }) => mark(begin)?.endpoint?.serviceName);
  // What names neither side's host is the first side's.
  const isOf = (i: number, host: z.infer<typeof endpoint>) =>
    hosts.includes(host?.serviceName) ? hosts[i] === host?.serviceName : i === 0;
  const restOf = (i: number) => ({
    tags: Object.fromEntries(
      pairs.flatMap(({ key, value, endpoint }) => (!MARKS.includes(key) && isOf(i, endpoint) ? [[key, value]] : [])),
    ),
    annotations: annotations.filter(({ value, endpoint }) => !MARKS.includes(value) && isOf(i, endpoint)),
  });
  if (sides.length === 0) {
    const local = [...pairs.filter(({ key }) => !MARKS.includes(key)), ...annotations].find((item) => item.endpoint);
    return [{ ...span, ...restOf(0), localEndpoint: local?.endpoint }];
  }
  return sides.map(({ kind, begin, end, peer }, i) => {
    const [first, last] = [mark(begin), mark(end)];
    const between = last && last !== first ? Number(last.timestamp) - Number(first?.timestamp) : undefined;
    return {
      ...span,
      ...restOf(i),
      kind,
      timestamp: first?.timestamp,
      duration: Math.max(0, between ?? (i === 0 ? span.duration : 0) ?? 0),
      localEndpoint: first?.endpoint,
      remoteEndpoint: pairs.find(({ key }) => key === peer)?.endpoint,
    };
  });
}

function readSpan(file: InputFile, span: ZipkinSpan, given: Origin): void {
  const attributes: Attributes = flatten(span.tags);
  for (const [i, { value }] of span.annotations.entries()) attributes[`event.${i}.name`] = value;
  const kind = span.kind ?? (span.shared ? 'server' : undefined);
  const remote = kind === 'client' || kind === 'producer' ? span.remoteEndpoint?.serviceName : undefined;
  const code = attributes['otel.status_code'];
  // Zipkin's tag holds the error's text, which may be empty.
  const failed = ('error' in attributes && String(attributes.error) !== 'false') || code === 'ERROR';
  file.span(unixTime(required(span.timestamp?.toString(), 'timestamp'), NS_PER_US), {
    trace_id: required(idOf(span.traceId), 'traceId'),
    span_id: required(idOf(span.id), 'id'),
    parent_span_id: idOf(span.parentId) ?? null,
    component: required(
      span.localEndpoint?.serviceName || given.component,
      'serviceName. Give this file a "component"',
    ),
    instance: instanceOf(attributes) ?? (span.localEndpoint?.ipv4 || span.localEndpoint?.ipv6 || given.instance),
    name: span.name,
    kind,
    peer: remote || peerOf(kind, attributes),
    duration_ms: (span.duration ?? 0) / 1000,
    status: failed ? 'error' : code === 'OK' ? 'ok' : 'unset',
    attributes,
  });
}

/** Reads Zipkin's JSON of version 1 or 2: spans, a list of them, or a list of traces. */
export function zipkinReader(file: InputFile, given: Origin): DocumentReader {
  return (document, at) => {
    for (const raw of [document].flat(2)) {
      file.row(at, () => {
        const span = checked(spanSchema, raw);
        const isOld = !span.localEndpoint && (span.binaryAnnotations || span.annotations.some((item) => item.endpoint));
        for (const half of isOld ? halvesOf(span) : [span]) readSpan(file, half, given);
      });
    }
  };
}
