id: rebalance-storm
category: load
set: platform
description: A new setting gives consumers too little time for a message, so they keep losing their places, and their group stops to rebalance again and again.
blame: The consuming service, whose setting changed, not the queue.
targets:
  kinds: [service]
  platform: true
  traffic: consumed
mechanism: shorten-polling
params:
  share_of_median: [0.95, 0.8]
change: config
touches: [consumer.max_poll_interval_ms, consumer.session_timeout_ms]
preconditions:
  - { metric: requests_per_s, above: 0.2 }
dormant: schedule
signature:
  - via: logs
    peer: caller
    peer_kinds: [queue]
    all:
      - { change: config }
      - { event: group.rebalanced, with: { upset: lateness }, at: peer, about: target }
      - { metric: lag_s, at: peer, rises_by: 3 }
  - via: traces
    peer: caller
    peer_kinds: [queue]
    all:
      - { change: config }
      - { calls: in, measure: error_share, code: ABORTED, rises_by: 0.2 }
      - { metric: lag_s, at: peer, rises_by: 3 }
