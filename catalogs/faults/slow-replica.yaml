id: slow-replica
category: process
set: classic
description: One replica is much slower than the others, yet passes its health check and is not short of CPU.
blame: The component that the replica belongs to.

targets:
  kinds: [service, gateway]
  min_replicas: 2
  scopes: [replica]
mechanism: add-work
params:
  times_slack: [1.4, 5]
  cpu_share: [0, 0]
onsets: [sudden, gradual, intermittent]

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: metrics
    all:
      - { metric: latency_p50_ms, instances: one, rises_by: 80 }
    none:
      - { metric: cpu_throttled_ratio, rises_by: 0.05 }
      - { metric: up, below: 0.9 }
      - { metric: gc_pause_ms_per_s, rises_by: 30 }
      - { metric: pool_waiting, instances: one, rises_by: 0.1 }
      - { metric: pool_in_use, instances: one, rises_by: 1 }
      - { metric: outbound_errors_per_s, instances: one, rises_by: 0.3 }
