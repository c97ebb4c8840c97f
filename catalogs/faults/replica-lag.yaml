id: replica-lag
category: data
set: platform
description: A job writes faster than a database's replica can apply, so the replica falls behind and its answers are stale.
platform_description: A job writes far too much to a database.
blame: The job that writes, not the database or the services that read.
targets:
  kinds: [job]
  victim: { is: callee, kinds: [database], min_replicas: 2, traffic: reads, sent: writes }
mechanism: outrun-replica
params:
  times_replay: [1.18, 1.3]
remedy: [{ do: end-job }, { do: suspend-job }]
signature:
  - via: metrics
    peer: callee
    peer_kinds: [database]
    all:
      - { metric: outbound_per_s, above: 2 }
      - { metric: writes_per_s, at: peer, rises_by: 100 }
      - { metric: lag_s, at: peer, rises_by: 3 }
