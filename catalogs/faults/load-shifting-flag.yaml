id: load-shifting-flag
category: changes
set: platform
description: A flag sends a service's reads past its cache, to a store that cannot carry them.
blame: The service whose flag changed, not the store.
targets:
  kinds: [service, gateway]
  traffic: sent
  victim: { is: callee, kinds: [cache], traffic: backed, own_calls: true }
mechanism: bypass-cache
params:
  times_capacity: [1, 1.3]
  share: [0.8, 0.95]
change: flag
touches: [consistent-reads, new-read-path]
leads_to: [slow-query, slow-replica, pool-too-small, timeout-too-low, network-partition, connection-leak, n-plus-one]
reaction: { name: read-through }
dormant: schedule
signature:
  - via: metrics
    peer: callee
    peer_kinds: [cache]
    all:
      - { change: flag }
      - { metric: requests_per_s, at: peer, instances: every, falls_to: 0.7 }
      - { metric: pool_in_use, rises_by: 0.5 }
      - { metric: cpu_cores, at: anywhere, rises_by: 0.3 }
    none:
      - { metric: requests_per_s, instances: every, falls_to: 0.75 } # it has less to ask for
      - { metric: up, at: peer, below: 0.9 }
      - { metric: cache_hit_ratio, at: peer, falls_by: 0.2 }
      - { event: call.failed, about: peer }
