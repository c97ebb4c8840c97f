id: metastable-retries
category: load
set: platform
description: A database was slow for some seconds. That has passed, but one caller's retries, under a policy that has not changed, keep it overloaded.
platform_description: A caller's long-standing retry policy keeps up an overload whose trigger has passed.
blame: The caller that retries, not the database, which would recover without them.
targets:
  kinds: [service]
  traffic: sent
  scopes: [operation]
  victim: { is: callee, kinds: [database], traffic: unchecked, own_calls: true }
mechanism: tip-into-retries
params:
  times_capacity: [2.2, 3]
  trigger_s: [8, 14]
remedy: [{ do: shed-load, at: victim, share: 0.9, for_s: 30 }]
leads_to:
  [
    retry-storm,
    slow-query,
    slow-replica,
    pool-too-small,
    timeout-too-low,
    network-partition,
    connection-leak,
    n-plus-one,
  ]
signature:
  - via: metrics
    peer: callee
    peer_kinds: [database]
    all:
      - { metric: retries_per_s, per: outbound_per_s, above: 0.68 } # more than two retries a call
      - { metric: queue_depth, at: peer, rises_by: 8 }
      - { metric: requests_per_s, at: peer, rises_by: 4 }
  - via: traces
    peer: callee
    peer_kinds: [database]
    all:
      - { calls: out, measure: retry_share, above: 0.72 }
      - { metric: queue_depth, at: peer, rises_by: 8 }
      - { metric: requests_per_s, at: peer, rises_by: 4 }
