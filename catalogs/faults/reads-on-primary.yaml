id: reads-on-primary
category: data
set: platform
description: A flag sends a service's reads from a database's replicas to its primary, which has no room for them.
blame: The service whose flag changed, not the database.
targets:
  kinds: [service]
  traffic: sent
  victim: { is: callee, kinds: [database], min_replicas: 2, traffic: reads, own_calls: true }
mechanism: read-from-primary
params:
  times_slack: [1.4, 3.5]
change: flag
touches: [read-your-writes, consistent-reads]
remedy: [{ do: roll-back }]
leads_to: [slow-query, pool-too-small, timeout-too-low, slow-replica, network-partition]
reaction: { name: strong-reads }
dormant: schedule
signature:
  - via: metrics
    peer: callee
    peer_kinds: [database]
    all:
      - { change: flag }
      - { metric: queries_per_s, per: primary, at: peer, rises_by: 0.15 } # only a primary has a value
      - { metric: latency_p95_ms, at: peer, rises_by: 100 }
      - { metric: latency_p95_ms, rises_by: 80 }
    none:
      - { metric: ready, at: peer, below: 0.9 } # reads fall back to the primary when no replica is ready
      - { metric: primary, at: peer, falls_by: 0.3 }
