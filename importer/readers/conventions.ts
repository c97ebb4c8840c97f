import type { ComponentKind, Span } from '../../contract/telemetry.js';
import type { Attributes } from '../files/input-file.js';

const MAX_DEPTH = 16;

/** Nested fields under dotted names. A list stays whole, as JSON. */
export function flatten(value: unknown, name = '', into: Attributes = {}, depth = 0): Attributes {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') into[name] = value;
  else if (Array.isArray(value) || (value && depth === MAX_DEPTH)) into[name] = JSON.stringify(value);
  else if (value) {
    for (const [key, inner] of Object.entries(value)) flatten(inner, name ? `${name}.${key}` : key, into, depth + 1);
  }
  return into;
}

/** The first of some fields that has a value. */
export function firstOf(attributes: Attributes | undefined, ...names: string[]): string | undefined {
  const name = names.find((name) => (attributes?.[name] ?? '') !== '');
  return name === undefined ? undefined : String(attributes?.[name]);
}

export function instanceOf(resource: Attributes): string | undefined {
  return firstOf(resource, 'service.instance.id', 'k8s.pod.name', 'container.name', 'host.name', 'hostname');
}

const DATABASE = ['db.system.name', 'db.system', 'db.type'];
const BROKER = ['messaging.destination.name', 'messaging.destination', 'messaging.system'];

/** Whom a span calls, by OpenTelemetry's conventions and those before them. */
export function peerOf(kind: Span['kind'], attributes: Attributes): string | undefined {
  // Many drivers' wrappers leave a query's span at the default kind.
  const isQuery = (kind === undefined || kind === 'internal') && firstOf(attributes, ...DATABASE);
  if (kind !== 'client' && kind !== 'producer' && !isQuery) return undefined;
  const names = kind === 'producer' ? BROKER : [];
  return firstOf(
    attributes,
    'peer.service',
    'service.peer.name',
    ...names,
    'server.address',
    'net.peer.name',
    ...DATABASE,
  );
}

export function kindOfPeer({ kind, attributes }: Pick<Span, 'kind' | 'attributes'>): ComponentKind {
  const database = firstOf(attributes, ...DATABASE) ?? (firstOf(attributes, 'sql.query') && 'sql');
  if (database) return /redis|valkey|memcached/i.test(database) ? 'cache' : 'database';
  return kind === 'producer' || firstOf(attributes, ...BROKER) ? 'queue' : 'unknown';
}
