id: network-partition
category: network
set: classic
description: Calls to a healthy component never arrive, and time out.
blame: The end that cannot be reached.

targets:
  kinds: [service, database, cache, queue]
  scopes: [whole, peer]
mechanism: sever-link
onsets: [sudden, intermittent]

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: traces
    peer: caller
    all:
      - { calls: in, measure: unanswered_share, rises_by: 0.3 }
    none:
      - { metric: up, below: 0.9 }
      - { metric: cpu_throttled_ratio, rises_by: 0.05 }
      - { metric: workers_busy, rises_by: 1 } # the calls did arrive
      - { calls: in, measure: network_p90_ms, rises_by: 150 }
      - { metric: cpu_throttled_ratio, at: peer, rises_by: 0.05 } # a stalled caller reads its replies late
      - { calls: in, measure: duration_p90_ms, below: 300 } # the caller did not wait
  - via: logs
    peer: caller
    all:
      - { event: call.failed, with: { failure: timeout, timeout_ms: { from: 100 } }, at: peer, about: target }
      - { metric: requests_per_s, falls_to: 0.5 }
      - { metric: pool_in_use, at: peer, rises_by: 0.3, rises_times: 1.5 }
    none:
      - { metric: up, below: 0.9 }
      - { metric: cpu_throttled_ratio, rises_by: 0.05 }
      - { metric: workers_busy, rises_by: 0.3 }
      - { metric: latency_p95_ms, rises_by: 80 }
      - { calls: in, measure: network_p90_ms, rises_by: 150 }
      - { metric: cpu_throttled_ratio, at: peer, rises_by: 0.05 } # a stalled caller reads its replies late
      - { calls: in, measure: unanswered_share, below: 0.3 }
