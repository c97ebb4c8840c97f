import { groupBy } from '../../../contract/group-by.js';
import { nsText } from '../times.js';
import type { Value } from './span-fields.js';
import type { ServedSpan, Trace } from './trace-store.js';

export function keyValue(key: string, value: Value) {
  if (typeof value === 'boolean') return { key, value: { boolValue: value } };
  if (typeof value !== 'number') return { key, value: { stringValue: value ?? '<nil>' } };
  return { key, value: Number.isInteger(value) ? { intValue: `${value}` } : { doubleValue: value } };
}

const keyValues = (attributes: Record<string, Value>) =>
  Object.entries(attributes).map(([key, value]) => keyValue(key, value));
const base64 = (hex: string) => Buffer.from(hex, 'hex').toString('base64');

function spanOf(span: ServedSpan) {
  const { trace, id, parentId, name, kind, startUs, durationUs, status, statusMessage, events } = span;
  return {
    traceId: base64(trace.id),
    spanId: base64(id),
    parentSpanId: parentId && base64(parentId),
    name,
    kind: `SPAN_KIND_${kind.toUpperCase()}`,
    startTimeUnixNano: nsText(startUs),
    endTimeUnixNano: nsText(startUs + durationUs),
    attributes: keyValues(span.attributes),
    events: events.map((event) => ({
      timeUnixNano: nsText(event.timeUs),
      name: event.name,
      attributes: keyValues(event.attributes),
    })),
    status:
      status === 'unset' ? {} : { code: `STATUS_CODE_${status.toUpperCase()}`, message: statusMessage || undefined },
  };
}

/** A trace as Tempo gives it: protobuf's own JSON, with ids in base64 and enums by name. */
export function resourceSpans({ spans }: Trace) {
  return Array.from(
    groupBy(spans, ({ resource }) => resource),
    ([resource, own]) => ({
      resource: { attributes: keyValues(resource) },
      scopeSpans: [{ scope: {}, spans: own.map(spanOf) }],
    }),
  );
}
