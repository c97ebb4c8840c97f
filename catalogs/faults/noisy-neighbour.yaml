id: noisy-neighbour
category: nodes
set: platform
description: A job uses all the cores of its node, and the pods beside it wait for them.
platform_description: A job takes far too much CPU.
blame: The job, not the node or the pods that wait.
targets:
  kinds: [job]
  victim: { is: neighbour, kinds: [service, gateway, database, cache] }
mechanism: take-node-cores
params:
  times_slack: [0.6, 1.4]
onsets: [sudden, gradual]
remedy: [{ do: end-job }, { do: suspend-job }]
leads_to: [slow-replica, slow-query, hot-key, lock-contention, pool-too-small, timeout-too-low, network-partition]
signature:
  - via: metrics
    all:
      - { metric: cpu_cores, above: 0.6 } # on a node of one core, what its neighbours leave
      - { metric: cpu_waiting_ratio, at: node, rises_by: 0.3 }
