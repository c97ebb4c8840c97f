id: cold-cache
category: load
set: platform
description: A cache has come back empty and cannot refill, since its misses overload the store that it is filled from.
platform_description: A cache has lost its contents, and cannot get them back by itself.
blame: The cache, which has room for its keys, and not the store behind it.
targets:
  kinds: [cache]
  platform: true
  traffic: backed
mechanism: empty-cache
params:
  times_capacity: [1.5, 2]
remedy: [{ do: warm-cache }]
leads_to:
  [
    cache-eviction,
    slow-query,
    slow-replica,
    lost-replicas,
    hang,
    wrong-address,
    pool-too-small,
    timeout-too-low,
    network-partition,
    connection-leak,
  ]
preconditions:
  - { metric: cache_hit_ratio, above: 0.8 }
signature:
  - via: metrics and logs
    all:
      - { event: process.started, above: 0 }
      - { metric: cache_hit_ratio, instances: every, falls_by: 0.4 }
      - { metric: cache_entries, instances: every, falls_to: 0.6 }
      - { metric: writes_per_s, per: requests_per_s, instances: every, below: 0.25 }
      - { metric: queue_depth, at: anywhere, rises_by: 5 }
