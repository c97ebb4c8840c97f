id: lost-replicas
category: process
set: classic
description: Some replicas are gone and do not come back, while callers still send to them.
blame: The component that lost replicas.

targets:
  kinds: [service, gateway, cache]
  min_replicas: 2
mechanism: stop-replicas
onsets: [sudden]

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: metrics
    all:
      - { metric: memory_mb, stat: coverage, below: 0.5 } # no process is left to measure
    none:
      - { metric: restarts_total, stat: max, rises_by: 1 }
