id: dropped-index
category: data
set: platform
description: One service's migration has dropped an index that another service's query needs.
platform_description: A migration has removed an index that is still needed.
blame: The service that ran the migration, not the database or the service whose query is slow.
targets:
  kinds: [service]
  traffic: sent
  scopes: [operation]
  victim: { is: callee, kinds: [database], traffic: reads, own_calls: false }
mechanism: drop-index
params:
  times_slack: [1.4, 3.5]
change: migration
touches: [drop unused indexes, rebuild a table]
remedy: [{ do: roll-back }]
leads_to: [slow-query, pool-too-small, timeout-too-low, slow-replica, network-partition]
signature:
  - via: metrics
    peer: callee
    peer_kinds: [database]
    all:
      - { change: migration }
      - { metric: rows_scanned_per_s, per: queries_per_s, at: peer, rises_by: 1000, rises_times: 5 }
      - { metric: latency_p95_ms, at: peer, rises_by: 80 }
