id: slow-disk
category: database
description: A database's disk has used up its burst allowance, so every query waits on it. No query costs more CPU.
blame: The database.

targets:
  kinds: [database]
mechanism: throttle-disk
params:
  times_slack: [1.5, 4]
onsets: [sudden, gradual]

preconditions:
  - { metric: requests_per_s, above: 1 }

signature:
  - via: metrics
    all:
      - { metric: latency_p50_ms, rises_by: 100 }
    none:
      - { metric: cpu_cores, per: requests_per_s, rises_by: 0.005 } # a slow query
      - { log: "for a row lock", rises_by: 10 } # lock contention
      - { metric: cache_hit_ratio, at: anywhere, falls_by: 0.2 } # a stampede
      - { metric: requests_per_s, rises_times: 2 } # flooded by a caller
      - { metric: up, below: 0.9 }
