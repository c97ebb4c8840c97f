id: memory-hog
category: nodes
set: platform
description: A job holds most of its node's memory, and other pods are evicted to make room.
platform_description: A job takes far too much memory.
blame: The job, not the node or the pods that were evicted.
targets:
  kinds: [job]
  victim: { is: neighbour, kinds: [cache, queue], max_replicas: 1 }
mechanism: take-node-memory
params:
  share_of_node: [0.96, 0.985]
onsets: [sudden, gradual]
remedy: [{ do: end-job }, { do: suspend-job }]
leads_to: [lost-replicas, crash-loop, hang, wrong-address, cache-eviction, cold-cache]
signature:
  - via: metrics
    peer: neighbour
    all:
      - { metric: memory_mb, stat: max, above: 500 }
      - { metric: memory_used_ratio, at: node, stat: max, above: 0.94 }
      - { event: pod.evicted, at: peer, above: 0 }
