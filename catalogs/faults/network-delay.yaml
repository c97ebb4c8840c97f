id: network-delay
category: network
set: classic
description: Every packet on the way to a component arrives late. The component itself works as fast as ever.
blame: The called end of the slow link.

targets:
  kinds: [service, database, cache, queue]
  scopes: [whole, peer]
mechanism: delay-packets
params:
  times_slack: [1.3, 5]
onsets: [sudden, gradual]

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: traces
    peer: caller
    all:
      - { calls: in, measure: network_p25_ms, rises_by: 50 }
    none:
      - { metric: cpu_throttled_ratio, rises_by: 0.05 }
      - { metric: up, below: 0.9 }
      - { metric: cpu_throttled_ratio, at: peer, rises_by: 0.05 } # a stalled caller reads its replies late
      - { metric: up, at: peer, below: 0.9 }
