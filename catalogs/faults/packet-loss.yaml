id: packet-loss
category: network
set: classic
description: Some packets on the way to a component are lost, so some calls wait for retransmissions and the rest are fast.
blame: The called end of the lossy link.

targets:
  kinds: [service, database, cache, queue]
  scopes: [whole, peer]
mechanism: lose-packets
params:
  times_budget: [5, 10]
onsets: [sudden, gradual, intermittent]

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: traces
    peer: caller
    all:
      - { calls: in, measure: network_p90_ms, rises_by: 150 }
    none:
      - { calls: in, measure: network_p25_ms, rises_by: 50 } # every call is late
      - { metric: cpu_throttled_ratio, rises_by: 0.05 }
      - { metric: up, below: 0.9 }
      - { metric: cpu_throttled_ratio, at: peer, rises_by: 0.05 } # a stalled caller reads its replies late
      - { metric: up, at: peer, below: 0.9 }
