import type { EventParams } from '../../../contract/stack.js';
import type { Variable } from '../../../contract/stack-templates.js';
import { callsOf, splitEndpoint } from '../../../contract/system.js';
import { USERS } from '../../../contract/telemetry.js';
import { fill, partsOf, type Value } from '../speech/templates.js';
import { keyedHex, keyedInteger, keyedPick } from './keyed.js';
import { AGENTS, NOUNS, STATUSES, UNANSWERED } from './vocabulary.js';
import type { World } from './world.js';

/** What a line, a span or a series is about. */
export interface Moment {
  world: World;
  component: string;
  instance: string;
  timeUs: number;
  traceId: string;
  peer: string;
  operation: string;
  /** Whether the operation is the peer's, and this component calls it. */
  calling: boolean;
  /** OK, or the gRPC name of an error. */
  status: string;
  params: EventParams;
  /** The key of its made-up numbers. */
  key: number;
}

export const momentOf = (world: World, component: string, instance: string): Moment => ({
  world,
  component,
  instance,
  timeUs: 0,
  traceId: '',
  peer: '',
  operation: '',
  calling: false,
  status: 'OK',
  params: {},
  key: world.cast.of(component).key,
});

const ownerOf = ({ calling, peer, component }: Moment) => (calling ? peer : component);
const faceOf = (moment: Moment) => moment.world.face(ownerOf(moment), moment.operation);
const versionOf = ({ world, component, instance }: Moment) => world.version(component, world.pod(instance)?.changes);
const isRpc = (moment: Moment) => moment.world.cast.of(ownerOf(moment)).protocol === 'grpc';

function hostOf({ world: { cast }, peer, component }: Moment): string {
  if (cast.of(peer).kind === 'provider') return `api.${peer.toLowerCase()}.example`;
  return keyedInteger(cast.of(component).key, 'host', 0, 2) > 0 ? peer : `${peer}.${cast.namespace}.svc.cluster.local`;
}

function urlOf(moment: Moment): string {
  const { kind, port } = moment.world.cast.of(moment.peer);
  if (kind === 'provider') return `https://${hostOf(moment)}`;
  return `${moment.params.failure === 'handshake' ? 'https' : 'http'}://${hostOf(moment)}:${port}`;
}

/** The first component that a gateway's operation calls. */
function upstreamOf({ world, component, operation }: Moment): string {
  const own = world.scenario.system.components[component]?.operations[operation];
  const [to] = own ? callsOf(own).map(({ call }) => splitEndpoint(call.call)[0]) : [];
  return to ? `${world.serviceIp(to)}:${world.cast.of(to).port}` : '-';
}

function httpStatusOf({ status, calling, params: { failure } }: Moment): number | '' {
  if (calling && UNANSWERED.includes(`${failure}`)) return '';
  return failure === 'quota' ? 429 : (STATUSES[status]?.[1] ?? 500);
}

function errorTypeOf(moment: Moment): string {
  const { status, calling, world } = moment;
  const { protocol } = world.cast.of(ownerOf(moment));
  if (status === 'OK') return '';
  if (calling && status === 'DEADLINE_EXCEEDED') return 'timeout';
  if (protocol === 'http') return `${httpStatusOf(moment) || '_OTHER'}`;
  return (protocol === 'postgresql' && STATUSES[status]?.[2]) || '_OTHER';
}

const WORKED_OUT: Record<Variable, (moment: Moment) => Value> = {
  component: ({ component }) => component,
  namespace: ({ world, component }) => (world.cast.of(component).kind === 'client' ? 'external' : world.cast.namespace),
  org: ({ world }) => world.cast.org,
  port: ({ world, component }) => world.cast.of(component).port,
  time: ({ world, timeUs }) => 1000 * world.scenario.timeline.epochMs + timeUs,
  pod: ({ instance }) => instance,
  pod_ip: ({ world, instance }) => world.ip(instance),
  node: ({ world, instance }) => world.pod(instance)?.node ?? '',
  version: versionOf,
  image: (moment) => filled(moment.world.cast.of(moment.component).stack.image ?? '', moment),
  store_pool: ({ world, component }) => world.scenario.system.components[component]?.client.store_pool ?? '',
  trace_id: ({ traceId }) => traceId,
  span_id: ({ world, traceId, instance }) =>
    world.spanId(traceId, instance) ?? keyedHex(world.cast.key, `${traceId} ${instance}`, 16),
  peer: (moment) => (moment.peer === USERS ? valueNamed('client_ip', moment) : moment.peer),
  peer_host: hostOf,
  peer_url: urlOf,
  peer_ip: ({ world, peer }) => world.serviceIp(peer),
  peer_port: ({ world, peer }) => world.cast.of(peer).port,
  operation: ({ operation }) => operation,
  method: (moment) => (isRpc(moment) ? 'POST' : faceOf(moment).method),
  route: (moment) => faceOf(moment).route,
  path: (moment) =>
    isRpc(moment)
      ? filled('/{rpc_service}/{operation:pascal}', moment)
      : faceOf(moment).route.replace(':id', `${keyedInteger(moment.key, 'record', 1000, 999_999)}`),
  rpc_service: (moment) =>
    filled('{org}.{component:flat}.v1.{component:pascal}Service', { ...moment, component: ownerOf(moment) }),
  sql: (moment) => faceOf(moment).sql,
  sql_verb: (moment) => faceOf(moment).sql.split(' ', 1)[0] as string,
  table: (moment) => faceOf(moment).table,
  database: (moment) =>
    ownerOf(moment)
      .replace(/[-_](?:db|database|store|sql)$/, '')
      .replace(/^(?:postgres(?:ql)?|db|database)$/, moment.world.cast.org)
      .replaceAll('-', '_'),
  command: (moment) => faceOf(moment).command,
  topic: ({ world, component, peer }) =>
    (world.cast.of(component).kind === 'queue' ? component : peer).replace(/^(?:kafka|broker|queue)$/, 'events'),
  status: ({ status }) => status,
  error: errorTypeOf,
  http_status: httpStatusOf,
  grpc_status: ({ status }) => STATUSES[status]?.[0] ?? 2,
  id: ({ key }) => keyedInteger(key, 'id', 100_000, 999_999),
  serial: ({ world, instance, timeUs }) =>
    keyedInteger(world.cast.key, instance, 10_000, 900_000) + Math.floor(timeUs / 50_000),
  noun: ({ world, component }) => keyedPick(world.cast.of(component).key, 'noun', NOUNS),
  agent: ({ key }) => keyedPick(key, 'agent', AGENTS),
  sent: (moment) => (faceOf(moment).method === 'GET' ? 0 : keyedInteger(moment.key, 'sent', 40, 900)),
  caller_ip: ({ world, component }) => world.ip(world.callerOf(component)),
  upstream: upstreamOf,
  group: ({ world, component }) => {
    const [only = '', ...more] = world.cast.calleesOf(component);
    return more.length > 0 ? '' : only;
  },
  pid: ({ key }) => keyedInteger(key, 'pid', 2000, 2400),
  other_pid: ({ key }) => keyedInteger(key, 'other', 1500, 1999),
  small: ({ key }) => keyedInteger(key, 'small', 1, 9),
  micros: ({ key }) => `${keyedInteger(key, 'micros', 0, 999)}`.padStart(3, '0'),
  bytes: ({ key, status }) =>
    status === 'OK' ? keyedInteger(key, 'bytes', 300, 9000) : keyedInteger(key, 'bytes', 60, 190),
  local_port: ({ key }) => keyedInteger(key, 'port', 32_768, 60_999),
  client_ip: ({ key }) => `198.51.100.${keyedInteger(key, 'user', 1, 254)}`,
  hex: ({ key }) => keyedHex(key, 'hex', 16),
};

/** An event's own parameter comes before a variable of that name. */
export const valueNamed = (name: string, moment: Moment): Value =>
  Object.hasOwn(moment.params, name) ? (moment.params[name] as Value) : (WORKED_OUT[name as Variable]?.(moment) ?? '');

export const filled = (template: string, moment: Moment) => fill(partsOf(template), valueNamed, moment);

/** Each of some templates, less those that come to nothing. One that is only a number's name gives that number. */
export function allFilled(templates: Record<string, string>, moment: Moment): Record<string, string | number> {
  return Object.fromEntries(
    Object.entries(templates).flatMap(([name, template]) => {
      const [only, ...more] = partsOf(template);
      const raw = typeof only === 'object' && !only.filter && more.length === 0 && valueNamed(only.name, moment);
      const value = typeof raw === 'number' ? raw : filled(template, moment);
      return value === '' ? [] : [[name, value]];
    }),
  );
}
