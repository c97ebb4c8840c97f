id: stalled-consumer
category: cache-queue
set: classic
also_in: [platform]
description: A consumer's handlers block and acknowledge nothing, although its process is up. The queue fills and refuses messages.
platform_description: A consumer's handlers are stuck.
blame: The consuming service.

targets:
  kinds: [service]
  traffic: consumed
mechanism: block-handlers
onsets: [sudden, intermittent]

carrier: process
# What the new pods have not caught up on within a minute is given up.
remedy: [{ do: restart }, { do: wait, for_s: 60 }, { do: skip-backlog, at: callers }]
preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: metrics
    peer: caller
    peer_kinds: [queue]
    all:
      - { metric: queue_depth, at: peer, rises_by: 4 }
      - { metric: workers_busy, instances: every, rises_by: 2.5 }
    none:
      - { metric: up, below: 0.9 }
      - { metric: cpu_throttled_ratio, rises_by: 0.05 }
      - { metric: pool_in_use, rises_by: 0.4 } # it is waiting for something else
      - { metric: pool_waiting, rises_by: 0.2 }
