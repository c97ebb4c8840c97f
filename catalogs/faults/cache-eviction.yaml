id: cache-eviction
category: cache-queue
set: classic
also_in: [platform]
description: A cache keeps losing most of its keys, and the misses stampede what is behind it.
platform_description: A cache has too little room for its keys.
blame: The cache.

targets:
  kinds: [cache]
  scopes: [whole, replica]
mechanism: shrink-cache
params:
  share_kept: [0.45, 0.05]
onsets: [sudden, gradual, intermittent]
remedy: [{ do: set, key: cache.size, value: large }, { do: warm-cache, for_s: 40 }]
leads_to: [slow-query, slow-replica, pool-too-small, timeout-too-low, network-partition, connection-leak]

preconditions:
  - { metric: requests_per_s, above: 0.2 }
  - { metric: cache_hit_ratio, above: 0.8 }

signature:
  - via: metrics
    all:
      - { metric: cache_hit_ratio, falls_by: 0.2 }
