id: runaway-task
category: compute
set: classic
description: A background task uses all the CPU that the component is allowed, and starves its requests.
blame: The component that runs the task.

targets:
  kinds: [service, gateway]
  scopes: [whole, replica]
mechanism: spin-core
params:
  times_slack: [1.2, 4]
onsets: [sudden, gradual, intermittent]

carrier: process
preconditions:
  - { metric: requests_per_s, above: 0.2 }
  - { metric: cpu_throttled_ratio, below: 0.05 }

signature:
  - via: metrics
    all:
      - { metric: cpu_cores, rises_by: 0.1 }
      - { metric: cpu_throttled_ratio, rises_by: 0.1 }
      - { metric: latency_p50_ms, rises_by: 120 } # a scheduled job may be as greedy, but yields to requests
    none:
      - { metric: gc_pause_ms_per_s, rises_by: 30 }
      - { metric: requests_per_s, rises_times: 2.5 } # flooded by a caller
      - { metric: outbound_per_s, rises_times: 2.5 }
