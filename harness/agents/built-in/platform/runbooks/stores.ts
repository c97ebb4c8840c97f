import { OWN_CODE } from '../../../../../contract/live/settable.js';
import { behindCache, bypassesCache, isSlowed, readsPrimary } from '../effects.js';
import { feltAt, type Lead, lead, on, type Runbook, setting, viaChange } from '../lead.js';
import type { Sign, Signs } from '../signs.js';

function* ofDatabase(signs: Signs, database: Sign): Generator<Lead> {
  const slowed = isSlowed(database);
  const locked = database.rise('lock_waits') > 0.1;
  for (const caller of signs.callers(database, ...OWN_CODE)) {
    const hurt = caller.rise('latency_p95_ms') > 60 ? 0.05 : 0;
    if (signs.failed(caller, database, 'ABORTED') > 0) yield* viaChange(signs, caller, 'deploy', 'lock-order', 0.85);
    if (signs.failed(caller, database, 'FAILED_PRECONDITION') > 1)
      yield lead(caller, 'missed-failover', 0.85, on(caller, 'restart'));
    if (locked) yield* viaChange(signs, caller, 'migration', 'blocked-migration', 0.8);
    if (slowed && database.growth('rows_scanned_per_s', 'queries_per_s') > 5)
      yield* viaChange(signs, caller, 'migration', 'dropped-index', 0.85);
    if (readsPrimary(caller, signs).includes(database.name))
      yield* viaChange(signs, caller, 'flag', 'reads-on-primary', 0.75 + hurt);
    if (caller.now('retries_per_s') > 0.68 * caller.now('outbound_per_s') && database.rise('queue_depth') > 3) {
      const pause = [on(database, 'shed-load', 0.9), { do: 'wait' as const, value: 30 }, on(database, 'shed-load', 0)];
      yield lead(caller, 'metastable-retries', 0.72, ...pause);
    }
  }
  if (locked) yield lead(database, 'lock-contention', 0.6, setting(database, 'db.transaction_timeout', 'short'));
  if (slowed && database.growth('cpu_cores', 'requests_per_s') > 2)
    yield lead(database, 'slow-query', 0.45, setting(database, 'db.indexes', 'rebuilt'));
}

function* ofCache(cache: Sign): Generator<Lead> {
  const warming = on(cache, 'warm-cache', 40);
  if (cache.rise('evictions_per_s') > 0.05)
    yield lead(cache, 'cache-eviction', 0.85, setting(cache, 'cache.size', 'large'), warming);
  else if (cache.rise('cache_hit_ratio') < -0.2) yield lead(cache, 'cold-cache', 0.74, warming);
}

function* ofQueue(signs: Signs, queue: Sign): Generator<Lead> {
  if (queue.rise('queue_depth') < 3) return;
  if (signs.failed(queue, null, 'INVALID_ARGUMENT') > 0)
    yield lead(queue, 'poison-message', 0.85, on(queue, 'skip-messages'));
  else if (signs.callees(queue).some((consumer) => consumer.rise('errors_per_s') > 0.2))
    yield lead(queue, 'poison-message', 0.5, on(queue, 'skip-messages'));
  for (const consumer of signs.callees(queue))
    if (consumer.rise('workers_busy') > 2 && consumer.rise('pool_in_use') < 0.4)
      yield lead(consumer, 'stalled-consumer', 0.6, on(consumer, 'restart'));
}

export const stores: Runbook = function* (signs) {
  for (const database of signs.ofKind('database')) yield* feltAt([database.name], ofDatabase(signs, database));
  for (const cache of signs.ofKind('cache'))
    yield* feltAt([cache.name, ...behindCache(signs.callers(cache), signs)], ofCache(cache));
  for (const one of signs.ofKind(...OWN_CODE))
    yield* feltAt(bypassesCache(one, signs), viaChange(signs, one, 'flag', 'load-shifting-flag', 0.8));
  for (const queue of signs.ofKind('queue')) yield* feltAt([queue.name], ofQueue(signs, queue));
  for (const provider of signs.ofKind('provider'))
    if (signs.failed(null, provider, 'RESOURCE_EXHAUSTED') > 2)
      yield lead(provider, 'provider-rate-limit', 0.7, setting(provider, 'provider.plan', 'raised'));
};
