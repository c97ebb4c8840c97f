import type { ProtocolName } from '../../../contract/stack.js';
import { componentOf } from '../../../contract/system.js';
import { mix } from '../../../simulator/draws.js';
import type { Failure } from '../../../simulator/failures.js';
import type { EventRecord } from '../../../simulator/recording.js';
import { keyedPick } from '../world/keyed.js';
import type { World } from '../world/world.js';

const VERBS = ['refresh', 'sync', 'prefetch', 'reconcile', 'poll', 'export'];
const NOUNS = [
  'overrides',
  'quotas',
  'leases',
  'locales',
  'rollups',
  'segments',
  'blocklist',
  'audit_trail',
  'tariffs',
];
const CHORES_EACH = 4;
/** Below the traces of jobs and clients. */
const OWN_TRACES = -0x8000_0000;

const OF_A_SERVICE: Failure[] = [
  'timeout',
  'reset',
  'lookup',
  'handshake',
  'quota',
  'unreadable',
  'unauthenticated',
  'unimplemented',
  'unavailable',
  'internal',
  'invalid',
];
const FAILURES: Record<ProtocolName, Failure[]> = {
  http: OF_A_SERVICE,
  grpc: OF_A_SERVICE,
  postgresql: ['timeout', 'reset', 'deadlock', 'connections', 'readonly', 'internal', 'unauthenticated'],
  redis: ['timeout', 'reset', 'unauthenticated'],
  kafka: ['timeout', 'overloaded'],
};

const picked = <T>(items: readonly T[], share: unknown) => items[Math.floor(Number(share) * items.length)];

/** The operations that a component calls in the background. No request depends on them. */
export function choresOf({ cast }: World, component: string): string[] {
  const { key } = cast.of(component);
  return Array.from(
    { length: CHORES_EACH },
    (_, chore) => `${keyedPick(key, `verb ${chore}`, VERBS)}_${keyedPick(key, `noun ${chore}`, NOUNS)}`,
  );
}

/** A failed chore is a failed call to a real peer, in a trace of its own, so that only its operation sets it apart. */
export function choreAsCall(world: World, record: EventRecord): EventRecord {
  const { component, timeUs, params } = record;
  const { cast, scenario } = world;
  const operation = picked(choresOf(world, component), params.chore) ?? '';
  const callees = cast.of(component).kind === 'queue' ? [] : cast.calleesOf(component);
  if (callees.length === 0) return { ...record, params: { ...params, operation } };
  const peer = keyedPick(cast.of(component).key, operation, callees);
  const failure = picked(FAILURES[cast.via(component, peer)], params.chore_error) ?? 'timeout';
  const { timeout_ms } = componentOf(scenario.system, component).client;
  return {
    ...record,
    event: 'call.failed',
    params: { operation, failure, timeout_ms, retrying: false },
    peer,
    trace: OWN_TRACES + (mix(cast.of(component).key, timeUs) >>> 8),
  };
}
