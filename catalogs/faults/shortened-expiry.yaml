id: shortened-expiry
category: changes
set: platform
description: A new setting has a service's cached entries expire within seconds, so most reads fall on the store behind.
blame: The service whose setting changed, not the cache or the store.
targets:
  kinds: [service, gateway]
  traffic: sent
  victim: { is: callee, kinds: [cache], traffic: backed, own_calls: true }
mechanism: expire-early
params:
  times_capacity: [1, 1.4]
  seconds: [5, 1]
change: config
touches: [cache.ttl_s, cache.max_age_s]
remedy: [{ do: roll-back }, { do: warm-cache, at: victim, for_s: 80 }]
leads_to:
  [cache-eviction, slow-query, slow-replica, pool-too-small, timeout-too-low, network-partition, connection-leak]
reaction: { name: refresh-early, aftermath: [{ do: warm-cache, at: victim, for_s: 40 }] }
dormant: expiry
signature:
  - via: metrics
    peer: callee
    peer_kinds: [cache]
    all:
      - { change: config }
      - { metric: expirations_per_s, at: peer, rises_by: 0.2 }
      - { metric: cache_hit_ratio, at: peer, falls_by: 0.2 }
