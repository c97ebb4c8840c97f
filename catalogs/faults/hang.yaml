id: hang
category: process
set: classic
description: The process is still there but answers nothing, not even a scrape.
blame: The component that does not answer.

targets:
  kinds: [service, gateway, database, cache]
  scopes: [whole, replica]
mechanism: freeze-process
onsets: [sudden, intermittent]

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: metrics
    all:
      - { metric: up, below: 0.6, falls_by: 0.3 }
      - { metric: memory_mb, stat: coverage, instances: every, above: 0.9 } # the platform still sees a process
    none:
      - { metric: restarts_total, stat: max, rises_by: 1 } # a crashing sidecar fails scrapes too
      - { metric: cpu_throttled_ratio, rises_by: 0.15 }
