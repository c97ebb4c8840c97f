import { sha256 } from '../contract/digest.js';
import type { Evidence } from '../contract/evidence.js';
import type { MetricNotes } from '../contract/fields.js';
import { nsOfIso } from '../contract/nanoseconds.js';
import { COMPONENT_LABEL } from '../contract/objects.js';
import type { LogLine } from '../contract/telemetry.js';
import type { Attributes } from '../importer/files/input-file.js';
import { SPAN_KINDS, SPAN_STATUSES } from '../importer/readers/otlp.js';

/** Well under the megabyte that the Collector's file receiver reads as one line. */
const MAX_DOCUMENT_CHARACTERS = 512 * 1024;
const SEVERITIES: Record<LogLine['level'], number> = { unknown: 0, debug: 5, info: 9, warn: 13, error: 17 };

interface Item {
  component: string;
  instance?: string | undefined;
  record: object;
}

function keyValues(attributes: Partial<Attributes>): object[] {
  return Object.entries(attributes).flatMap(([key, value]): object[] => {
    if (typeof value === 'string') return [{ key, value: { stringValue: value } }];
    if (typeof value === 'boolean') return [{ key, value: { boolValue: value } }];
    if (value === undefined) return [];
    return [{ key, value: Number.isSafeInteger(value) ? { intValue: String(value) } : { doubleValue: value } }];
  });
}

/** OTLP's ids are hex of a fixed length. Any other id is replaced, alike wherever it occurs. */
function hexId(id: string, digits: number): string {
  return id.length <= digits && /^0*[1-9a-f][0-9a-f]*$/.test(id)
    ? id.padStart(digits, '0')
    : sha256(id).slice(0, digits);
}

function* inBatches(items: Item[]): Generator<Item[]> {
  let [batch, size]: [Item[], number] = [[], 0];
  for (const item of items) {
    const itsSize = JSON.stringify(item).length + 100;
    if (batch.length > 0 && size + itsSize > MAX_DOCUMENT_CHARACTERS) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(item);
    size += itsSize;
  }
  if (batch.length > 0) yield batch;
}

function documents(items: Item[], caseId: string, signal: 'Spans' | 'Logs' | 'Metrics', field: string): object[] {
  return Array.from(inBatches(items), (batch) => {
    const groups = new Map<string, Item & { records: object[] }>();
    for (const item of batch) {
      const key = JSON.stringify([item.component, item.instance]);
      groups.set(key, groups.get(key) ?? { ...item, records: [] });
      groups.get(key)?.records.push(item.record);
    }
    const resources = [...groups.values()].map(({ component, instance, records }) => ({
      resource: {
        attributes: keyValues({
          'service.name': component,
          'service.instance.id': instance,
          'faultbed.case_id': caseId,
        }),
      },
      [`scope${signal}`]: [{ scope: { name: 'faultbed' }, [field]: records }],
    }));
    return { [`resource${signal}`]: resources };
  });
}

/** A case's telemetry as OTLP/JSON requests, by file name. Changes and objects are log records with an event name. */
export function otlpDocuments(evidence: Evidence, notes: MetricNotes, shiftNs: bigint): Record<string, object[]> {
  const { task, spans, logs, changes, metrics } = evidence;
  const at = (iso: string, laterMs = 0) => String(nsOfIso(iso) + shiftNs + BigInt(Math.round(laterMs * 1e6)));
  const spanItems = spans.map((span) => ({
    component: span.component,
    instance: span.instance,
    record: {
      traceId: hexId(span.trace_id, 32),
      spanId: hexId(span.span_id, 16),
      parentSpanId: span.parent_span_id === null ? undefined : hexId(span.parent_span_id, 16),
      name: span.name,
      kind: SPAN_KINDS.indexOf(span.kind),
      startTimeUnixNano: at(span.start),
      endTimeUnixNano: at(span.start, span.duration_ms),
      attributes: keyValues({ ...span.attributes, 'peer.service': span.peer, 'faultbed.attempt': span.attempt }),
      status: { code: SPAN_STATUSES.indexOf(span.status), message: span.code },
      events: span.events?.map(({ name, time, attributes }) => ({
        timeUnixNano: at(time),
        name,
        attributes: keyValues(attributes),
      })),
    },
  }));
  const logItems = logs.map(({ component, instance, time, level, message, trace_id, peer, attributes }) => ({
    component,
    instance,
    record: {
      timeUnixNano: at(time),
      severityNumber: SEVERITIES[level],
      severityText: level === 'unknown' ? undefined : level.toUpperCase(),
      body: { stringValue: message },
      traceId: trace_id && hexId(trace_id, 32),
      attributes: keyValues({ 'peer.service': peer, ...attributes }),
    },
  }));
  const changeItems = changes.map(({ component, time, kind, summary, id, diff }) => ({
    component,
    record: {
      timeUnixNano: at(time),
      severityNumber: SEVERITIES.info,
      eventName: `change.${kind}`,
      body: { stringValue: summary },
      attributes: id && keyValues({ 'change.id': id, 'change.diff': diff?.join('\n') }),
    },
  }));
  const objectItems = (evidence.objects ?? []).map(({ time, object, deleted }) => ({
    component: object.metadata.labels?.[COMPONENT_LABEL] ?? object.metadata.name,
    record: {
      timeUnixNano: at(time),
      eventName: deleted ? 'k8s.object.deleted' : 'k8s.object',
      body: { stringValue: JSON.stringify(object) },
      attributes: keyValues({ 'k8s.object.kind': object.kind, 'k8s.object.name': object.metadata.name }),
    },
  }));
  const metricItems = metrics.rows.flatMap(({ time, component, instance, values }) =>
    metrics.columns.flatMap((name, i) => {
      const gauge = { dataPoints: [{ timeUnixNano: at(time), asDouble: values[i] }] };
      return values[i] == null ? [] : { component, instance, record: { name, unit: notes[name]?.unit, gauge } };
    }),
  );
  return {
    'traces.jsonl': documents(spanItems, task.case_id, 'Spans', 'spans'),
    'logs.jsonl': documents([...logItems, ...changeItems, ...objectItems], task.case_id, 'Logs', 'logRecords'),
    'metrics.jsonl': documents(metricItems, task.case_id, 'Metrics', 'metrics'),
  };
}
