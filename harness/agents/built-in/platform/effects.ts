import { related } from '../../../../contract/relations.js';
import type { Sign, Signs } from './signs.js';

/**
 * What a service can be seen to do, whether a change or a standing rule made it. It gives the entities that feel it,
 * and none if the service is not doing it.
 */
export type Effect = (one: Sign, signs: Signs) => string[];

const namesOf = (some: Sign[]) => some.map(({ name }) => name);

/** The pods beside one, on those of its nodes that suffer, or on any of them if none shows it yet. */
export function besides(one: Sign, signs: Signs, suffers: (node: Sign) => boolean): string[] {
  const { topology } = signs.evidence;
  const suffering = namesOf(signs.ofKind('node').filter(suffers));
  const homes = related(topology, one.name, 'node');
  const both = homes.filter((home) => suffering.includes(home));
  const nodes = [both, suffering, homes].find(({ length }) => length > 0) ?? [];
  return [one.name, ...nodes.flatMap((node) => related(topology, node, 'neighbour'))];
}

/** Those that ask a cache, and those of their peers that now get what it misses. */
export const behindCache = (callers: Sign[], signs: Signs) =>
  callers.flatMap((caller) => [
    caller.name,
    ...namesOf(signs.callees(caller).filter((peer) => isSlowed(peer) || peer.rise('cpu_cores') > 0.2)),
  ]);

export const isSlowed = (one: Sign) => one.instances.some((pod) => pod.rise('latency_p95_ms') > 80);

const withPeers = (one: Sign, signs: Signs) => [one.name, ...namesOf(signs.callees(one))];

export const churnsConnections: Effect = (one, signs) =>
  one.rise('connections_per_s') > 10 ? besides(one, signs, (node) => node.peak('connection_table_ratio') > 0.9) : [];

export const floodsLog: Effect = (one, signs) =>
  one.peak('log_kb_per_s') > one.calm('log_kb_per_s') + 500
    ? besides(one, signs, (node) => node.peak('disk_used_ratio') > 0.98)
    : [];

export const floodsResolver: Effect = (one, signs) =>
  one.rise('lookups_per_s') > 40 ? namesOf(signs.ofKind('service', 'gateway')) : [];

export const hogsConnections: Effect = (one, signs) => {
  if (one.rise('db_connections') < 4) return [];
  const databases = signs.callees(one, 'database');
  return namesOf(databases.filter((database) => database.instances.some((pod) => pod.rise('db_connections') > 3)));
};

export const bypassesCache: Effect = (one, signs) => {
  // A service that is itself asked less has less to ask for.
  const least = 0.7 * Math.min(1, one.keeps('requests_per_s'));
  const isPassed = (cache: Sign) => cache.rise('cache_hit_ratio') >= -0.2 && cache.keeps('requests_per_s') <= least;
  return signs.callees(one, 'cache').some(isPassed) ? behindCache([one], signs) : [];
};

export const expiresEarly: Effect = (one, signs) => {
  const missing = signs.callees(one, 'cache').filter((cache) => cache.rise('cache_hit_ratio') < -0.15);
  return behindCache(
    missing.flatMap((cache) => signs.callers(cache)),
    signs,
  );
};

export const readsPrimary: Effect = (one, signs) =>
  namesOf(
    signs
      .callees(one, 'database')
      .filter(
        (database) =>
          isSlowed(database) &&
          database.instances.some((pod) => pod.now('primary') > 0.9 && pod.rise('queries_per_s') > 0.15),
      ),
  );

export const loopsCalls: Effect = (one, signs) =>
  signs.loops(one) ||
  (one.growth('outbound_per_s', 'requests_per_s') > 2 && one.now('retries_per_s') < 0.25 * one.now('outbound_per_s'))
    ? withPeers(one, signs)
    : [];

export const stormsRetries: Effect = (one, signs) =>
  one.now('retries_per_s') > 0.5 * one.now('outbound_per_s') || signs.storms(one) ? withPeers(one, signs) : [];

export const givesUpEarly: Effect = (one, signs) => (signs.givesUp(one) ? [one.name] : []);
