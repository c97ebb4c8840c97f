id: hot-key
category: cache-queue
set: classic
description: One very large key is read again and again, which saturates the cache shard that holds it.
blame: The cache.

targets:
  kinds: [cache]
mechanism: overload-shard
params:
  times_slack: [1.5, 3]
  share_of_reads: [0.3, 0.6]
onsets: [sudden, gradual, intermittent]

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: metrics
    all:
      - { metric: cpu_cores, rises_by: 0.04 }
      - { metric: latency_p95_ms, rises_by: 100 }
    none:
      - { metric: cache_hit_ratio, falls_by: 0.2 }
      - { metric: up, below: 0.9 }
      - { metric: requests_per_s, rises_times: 2.5 }
