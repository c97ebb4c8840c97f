id: slow-disk
category: nodes
set: platform
description: A node's disk has become slow, and so have the stores that keep their data on it.
platform_description: A node's disk is failing.
blame: The node.
targets:
  kinds: [node]
  victim: { is: neighbour, kinds: [database, queue] }
mechanism: slow-node-disk
params:
  times_slack: [1.3, 3]
onsets: [sudden, gradual, intermittent]
remedy: [{ do: drain }, { do: warm-cache, at: residents, for_s: 40 }]
leads_to: [slow-query, slow-replica, lock-contention, pool-too-small]
signature:
  - via: metrics
    all:
      - { metric: disk_latency_ms, rises_by: 20 }
