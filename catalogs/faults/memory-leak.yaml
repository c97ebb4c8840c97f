id: memory-leak
category: compute
set: classic
also_in: [platform]
description: Memory grows until the process is killed at its limit; after the restart it grows again.
blame: The component that leaks.

targets:
  kinds: [service, gateway]
mechanism: retain-memory
params:
  seconds_to_limit: [28, 14]
onsets: [sudden]

carrier: flag
touches: [batch-prefetch, streaming-exports, background-refresh]
remedy: [{ do: roll-back }, { do: restart }]
leads_to: [crash-loop]
dormant: schedule
preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: metrics
    all:
      - { metric: memory_mb, stat: max, rises_by: 70 }
      - { metric: restarts_total, stat: max, rises_by: 1 }
