import type { Evidence } from '../../../contract/evidence.js';
import { groupBy } from '../../../contract/group-by.js';
import type { LogLine } from '../../../contract/telemetry.js';
import { usOfIso } from '../times.js';

export type Labels = Record<string, string>;

export interface Entry {
  timeUs: number;
  line: string;
  /** Structured metadata: labels that a pipeline sees, and a selector does not. */
  metadata: Labels;
}

export interface Stream {
  labels: Labels;
  /** In order of time. */
  entries: Entry[];
}

export const labelName = (key: string) => key.replace(/\W/g, '_').replace(/^(?=\d)/, '_');

export const keyOf = (labels: Labels) => JSON.stringify(Object.entries(labels).sort(([a], [b]) => (a < b ? -1 : 1)));

/** What the line's own text does not hold. */
function metadataOf({ level, trace_id, peer, attributes = {} }: LogLine, onPlatform: boolean): Labels {
  const fields = Object.entries(onPlatform ? {} : { ...attributes, trace_id, peer });
  const further = fields.filter(([, value]) => value !== undefined).map(([key, value]) => [labelName(key), `${value}`]);
  return { ...Object.fromEntries(further), detected_level: level };
}

/** A stream for each container, one for each part of the platform on each node, and one of changes. */
export function streamsOf({ logs, changes, objects }: Evidence): Stream[] {
  const pods = new Map(
    objects?.flatMap(({ object }) => (object.kind === 'Pod' ? [[object.metadata.name, object]] : [])),
  );
  function labelsOf({ component, instance, attributes }: LogLine): Labels {
    const pod = pods.get(instance);
    const node = Object(pod?.spec).nodeName;
    const source = objects && attributes?.source;
    if (source === 'control-plane') return { namespace: 'kube-system', service_name: source, job: source };
    if (source) return { service_name: `${source}`, job: `${source}`, node: node ?? instance };
    const namespace = `${pod?.metadata.namespace ?? (objects ? 'external' : 'default')}`;
    const named = { service_name: component, container: component, app: component, job: component };
    return { namespace, ...(instance && { pod: instance }), ...named, ...(node && { node }) };
  }
  const writers = groupBy(
    logs,
    ({ component, instance, attributes }) => `${component}\n${instance}\n${attributes?.source}`,
  );
  const streams = Array.from(writers.values(), (lines) => ({
    labels: labelsOf(lines[0]),
    entries: lines.map((line) => ({
      timeUs: usOfIso(line.time),
      line: line.message,
      metadata: metadataOf(line, Boolean(objects)),
    })),
  }));
  const entries = changes.map(({ time, ...change }) => ({
    timeUs: usOfIso(time),
    line: JSON.stringify({ ...change, diff: change.diff?.join('; ') }),
    metadata: { detected_level: 'info' },
  }));
  const all = [...streams, { labels: { service_name: 'change-log', job: 'change-log' }, entries }];
  return Array.from(groupBy(all, ({ labels }) => keyOf(labels)).values(), (alike) => ({
    labels: alike[0].labels,
    entries: alike.flatMap((stream) => stream.entries).sort((a, b) => a.timeUs - b.timeUs),
  }));
}
