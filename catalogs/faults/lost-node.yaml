id: lost-node
category: nodes
set: platform
description: A node has stopped answering, with every pod on it.
platform_description: A node has failed.
blame: The node.
targets:
  kinds: [node]
  victim: { is: neighbour, kinds: [service, cache, queue], max_replicas: 1 }
mechanism: lose-node
remedy: [{ do: drain }, { do: warm-cache, at: residents, for_s: 40 }]
leads_to:
  [
    hang,
    lost-replicas,
    network-partition,
    network-policy,
    wrong-address,
    timeout-too-low,
    cache-eviction,
    cold-cache,
    pool-too-small,
    slow-query,
  ]
signature:
  - via: metrics
    all:
      - { metric: up, below: 0.5 }
