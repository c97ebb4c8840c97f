id: connection-leak
category: database
set: classic
also_in: [platform]
description: A service does not return some database connections, until its pool is empty. The database is idle.
blame: The service that keeps the connections.

targets:
  kinds: [service]
  traffic: sent
  peer_kinds: [database]
  scopes: [peer]
mechanism: keep-connections
params:
  seconds_to_empty: [20, 6]
onsets: [sudden]

carrier: flag
touches: [batch-prefetch, streaming-exports, background-refresh]
remedy: [{ do: roll-back }, { do: restart }]
dormant: schedule
preconditions:
  - { metric: outbound_per_s, above: 0.2 }

signature:
  - via: logs
    peer: callee
    peer_kinds: [database]
    all:
      - { event: call.failed, with: { failure: pool }, about: peer }
      - { metric: pool_in_use, rises_by: 2 }
    none:
      - { event: call.failed, with: { failure: timeout }, about: peer }
      - { calls: out, measure: duration_p90_ms, rises_by: 80 }
      - { metric: latency_p95_ms, at: peer, rises_by: 100, rises_times: 3 }
      - { metric: up, at: peer, below: 0.9 }
      - { metric: cpu_throttled_ratio, rises_by: 0.05 }
      - { metric: outbound_per_s, rises_times: 2 }
