id: released-backlog
category: load
set: platform
description: A job has published a large backlog all at once, and new messages wait behind it.
platform_description: A job has published far too many messages at once.
blame: The job, even if it has finished, and not the queue or its consumer.
targets:
  kinds: [job]
  victim: { is: callee, kinds: [queue] }
mechanism: release-backlog
params:
  seconds_of_work: [320, 450]
remedy: [{ do: skip-backlog, at: victim, for_s: 40 }]
leads_to: [stalled-consumer, slow-replica, slow-disk]
signature:
  - via: metrics
    peer: callee
    peer_kinds: [queue]
    all:
      - { metric: outbound_per_s, stat: max, above: 15 }
      - { metric: writes_per_s, at: peer, stat: max, rises_times: 4 }
      - { metric: lag_s, at: peer, rises_by: 10 }
