import { deploymentOf } from '../../contract/layout.js';
import { componentOf, type System } from '../../contract/system.js';
import { topologyOf } from '../../contract/topology.js';
import type { Injection } from '../../faults/injection.js';
import { mixText } from '../../simulator/draws.js';
import { usualCeiling } from '../../simulator/platform/autoscaler.js';
import type { SettingsPatch } from '../../simulator/settings.js';
import type { Dice } from '../dice.js';

type Value = string | number;

export interface Place {
  system: System;
  component: string;
}

/** A key that a change can set. */
export interface Key {
  usual(place: Place): Value;
  /** A new value that hurts nobody, and the settings that bring it into force. */
  harmless(place: Place, dice: Dice): [Value, SettingsPatch?];
  /** What comes of an operator's giving it this value. */
  effect?(value: Value, place: Place): SettingsPatch;
  /** The value that a fault's settings come to, if it is not the harmless one. */
  harmful?(settings: SettingsPatch, injection: Injection, place: Place): Value | null | undefined;
}

const GROUPS = ['core', 'edge', 'blue', 'green', 'web', 'backend', 'stable', 'shared'];
/** A standing condition may hold five pods, and no harmless ceiling is under it. */
const LEAST_CEILING = 6;

const specOf = ({ system, component }: Place) => componentOf(system, component);
const policyOf = ({ system, component }: Place) => deploymentOf(system, component);

/** A label that a service's pods have, and that those of another may have too. */
export function groupOf(component: string): string {
  const hash = mixText(0, component) >>> 0;
  return `${GROUPS[hash % GROUPS.length]}-${(hash >>> 8) % 1000}`;
}

/** A rule still allows an old peer or two that are no longer called. */
function allowedPeers({ system, component }: Place): string[] {
  const callees = topologyOf(system).calls.flatMap(({ from, to }) => (from === component ? to : []));
  const uncalled = Object.entries(system.components).flatMap(([name, { kind }]) =>
    name === component || callees.includes(name) || kind === 'job' || kind === 'client' ? [] : name,
  );
  const stale = uncalled.toSorted((a, b) => mixText(0, component + a) - mixText(0, component + b)).slice(0, 2);
  return [...callees, ...stale].sort();
}

const allowedBut = (place: Place, peer: string | null | undefined) =>
  allowedPeers(place)
    .filter((name) => name !== peer)
    .join();

function number(
  usual: (place: Place) => number,
  harmless: (usual: number, place: Place) => number[],
  settings: (value: number) => SettingsPatch,
  harmful: (settings: SettingsPatch) => number | null | undefined,
): Key {
  return {
    usual,
    effect: (value) => settings(Number(value)),
    harmless(place, dice) {
      const was = usual(place);
      const value = dice.pick(harmless(was, place).filter((other) => other !== was));
      return [value, settings(value)];
    },
    harmful(patch) {
      const value = harmful(patch);
      return value == null ? value : Number(value.toPrecision(value < 1 ? 1 : 3));
    },
  };
}

const times =
  (...factors: number[]) =>
  (usual: number) =>
    factors.map((factor) => Math.ceil(factor * usual));

const idleConnections = number(
  () => 1,
  () => [2, 3, 4],
  (count) => ({ idleConnections: { count } }),
  (patch) => patch.idleConnections?.count,
);
const drainS = number(
  (place) => policyOf(place).drain_s,
  () => [6, 10, 15],
  (value) => ({ drainS: value }),
  (patch) => patch.drainS,
);
/** A pod has this long to exit once it has drained. */
const AFTER_DRAIN_S = 22;
const graceS: Key = {
  ...drainS,
  effect: (value, place) => ({ drainS: Math.min(Number(value), policyOf(place).drain_s) }),
  usual: (place) => policyOf(place).drain_s + AFTER_DRAIN_S,
  harmless: (place, dice) => [policyOf(place).drain_s + AFTER_DRAIN_S + dice.pick([-10, -5, 15, 30])],
};
const expiryS = number(
  () => 86_400,
  times(1.5, 2, 7),
  (seconds) => ({ cacheExpiry: { seconds } }),
  (patch) => patch.cacheExpiry?.seconds,
);
const patienceMs = (usual: number) =>
  number(
    () => usual,
    () => [10_000, 30_000, 60_000, 600_000],
    (ms) => ({ pollIntervalMs: ms }),
    (patch) => patch.pollIntervalMs,
  );

/** Harmful or not, it goes from the one value to the other. Only what then happens differs. */
export const switched = (from: Value, to: Value): Key => ({ usual: () => from, harmless: () => [to] });

export const KEYS: Record<string, Key> = {
  'autoscaler.cooldown_s': switched(120, 135),
  'autoscaler.max_replicas': number(
    (place) => usualCeiling(specOf(place), policyOf(place)),
    (usual, place) => [0, 2, 4].map((more) => more + Math.max(LEAST_CEILING, specOf(place).replicas + 1, usual - 1)),
    (maxReplicas) => ({ maxReplicas }),
    (patch) => patch.maxReplicas,
  ),
  'cache.max_age_s': expiryS,
  'cache.ttl_s': expiryS,
  'client.endpoints': switched('cluster-dns', 'static-list'),
  'client.pool_size': number(
    (place) => specOf(place).client.pool,
    (usual, place) => times(1, 1.25, 2)(Math.max(usual, specOf(place).client.store_pool)),
    (poolSize) => ({ poolSize }),
    (patch) => patch.poolSize,
  ),
  'client.retry_policy': {
    ...switched('backoff', 'hedged'),
    effect: (value) => (value === 'backoff' ? { steadyRetries: null, eagerRetries: null } : {}),
  },
  'client.timeout_ms': number(
    (place) => specOf(place).client.timeout_ms,
    times(0.8, 0.9, 1.2, 1.5),
    (ms) => ({ timeout: { ms } }),
    (patch) => patch.timeout && Math.round(patch.timeout.ms),
  ),
  'consumer.max_poll_interval_ms': patienceMs(300_000),
  'consumer.session_timeout_ms': patienceMs(45_000),
  'db.pool.min_idle': idleConnections,
  'db.pool.warm_connections': idleConnections,
  'dns.cache_ttl_s': switched(30, 0),
  'dns.ndots': switched(2, 5),
  'egress.allowed_peers': {
    usual: (place) => allowedPeers(place).join(),
    harmless(place, dice) {
      const { calls } = topologyOf(place.system);
      const stale = allowedPeers(place).filter(
        (to) => !calls.some((call) => call.from === place.component && call.to === to),
      );
      return [allowedBut(place, dice.shuffled(stale)[0])];
    },
    harmful: (_, { peer }, place) => allowedBut(place, peer),
  },
  'http.gzip': switched('false', 'true'),
  'locale.default': switched('en-US', 'en-GB'),
  'log.max_field_kb': switched(16, 32),
  'log.level': switched('info', 'debug'),
  'log.request_bodies': switched('false', 'true'),
  'probe.timeout_ms': number(
    (place) => policyOf(place).probe.timeout_ms,
    () => [100, 250, 500, 2000],
    (probeTimeoutMs) => ({ probeTimeoutMs }),
    (patch) => patch.probeTimeoutMs && Math.round(patch.probeTimeoutMs),
  ),
  'secrets.version': switched(7, 8),
  'server.max_header_kb': switched(8, 16),
  'service.selector': {
    usual: ({ component }) => `app=${component}`,
    harmless: ({ component }) => [`group=${groupOf(component)}`],
  },
  'service.topology_keys': switched('none', 'topology.kubernetes.io/zone'),
  'service.traffic_distribution': switched('none', 'PreferClose'),
  'termination.grace_s': graceS,
  'termination.pre_stop': drainS,
  'tracing.sampler': switched('parentbased_traceidratio', 'traceidratio'),
  'annotations.owner': switched('platform', 'product'),
  'disruption_budget.min_available': switched(1, '50%'),
  'labels.team': switched('platform', 'product'),
};
