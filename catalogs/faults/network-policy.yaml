id: network-policy
category: platform
set: platform
description: A new network policy stops a component from reaching one of its peers.
platform_description: A new network policy forbids a call that is needed.
blame: The calling end, whose policy changed.
targets:
  kinds: [service, gateway]
  traffic: sent
  platform: true
  peer_kinds: [service, database, cache, queue]
  scopes: [peer]
mechanism: deny-egress
change: policy
touches: [egress.allowed_peers]
leads_to: [network-partition, timeout-too-low, connection-leak, pool-too-small]
signature:
  - via: traces
    peer: callee
    all:
      - { change: policy }
      - { calls: out, measure: unanswered_share, above: 0.6 }
    none:
      - { metric: up, at: peer, below: 0.9 }
  - via: traces # a database or a cache has no spans to show that a call never came
    peer: callee
    all:
      - { change: policy }
      - { calls: out, measure: error_share, code: DEADLINE_EXCEEDED, above: 0.6 }
    none:
      - { metric: up, at: peer, below: 0.9 }
      - { metric: latency_p50_ms, at: peer, rises_times: 2, rises_by: 50 }
