id: crash-loop
category: process
set: classic
also_in: [platform]
description: The process exits a few seconds after each start, with memory to spare, and refuses its callers until it is back.
blame: The component that crashes.

targets:
  kinds: [service, gateway]
  scopes: [whole, replica]
mechanism: exit-early
params:
  uptime_s: [10, 3]
onsets: [sudden]

carrier: flag
touches: [batch-prefetch, streaming-exports, background-refresh]
remedy: [{ do: roll-back }, { do: restart }]
dormant: schedule
preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: metrics
    all:
      - { metric: restarts_total, stat: max, rises_by: 2 }
      - { metric: memory_mb, stat: coverage, below: 0.8 } # the process itself is gone between restarts, not a sidecar
    none:
      - { metric: memory_mb, stat: max, rises_by: 70 } # killed for its memory
  - via: logs # a process that starts quickly is hardly ever caught gone
    all:
      - { metric: restarts_total, stat: max, rises_by: 2 }
      - { event: process.started }
    none:
      - { metric: memory_mb, stat: max, rises_by: 70 }
