id: connection-churn
category: nodes
set: platform
description: A new release opens so many short connections that its node's connection table fills, and drops others' too.
blame: The service that opens the connections.
targets:
  kinds: [service]
  traffic: sent
  victim: { is: neighbour, kinds: [service, gateway, database, cache] }
mechanism: churn-connections
params:
  times_table: [4, 10]
change: deploy
touches: [report timings to the collector, replace the HTTP client]
leads_to: [network-partition, packet-loss, timeout-too-low, slow-replica, pool-too-small]
reaction: { name: fresh-connections }
signature:
  - via: metrics
    all:
      - { change: deploy }
      - { metric: connections_per_s, rises_by: 15 }
      - { metric: connection_table_ratio, at: node, stat: max, above: 0.99 }
