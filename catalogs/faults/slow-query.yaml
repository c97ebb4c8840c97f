id: slow-query
category: database
set: classic
also_in: [platform]
description: A query has lost its index, so it takes far more time and CPU.
platform_description: A database has taken a bad plan for one query, with no migration behind it.
blame: The database.

targets:
  kinds: [database]
  scopes: [operation]
mechanism: add-work
params:
  times_slack: [1.3, 4]
  cpu_share: [0.2, 0.2]
onsets: [sudden, gradual, intermittent]

remedy: [{ do: set, key: db.indexes, value: rebuilt }]
preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: metrics
    all:
      - { metric: latency_p95_ms, rises_by: 100 }
      - { metric: cpu_cores, per: requests_per_s, rises_by: 0.005 } # each query costs more
    none:
      - { event: lock.waited, rises_by: 10 }
      - { metric: up, below: 0.9 }
      - { metric: cache_hit_ratio, at: anywhere, falls_by: 0.2 }
