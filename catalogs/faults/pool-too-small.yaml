id: pool-too-small
category: configuration
set: classic
also_in: [platform]
description: A new setting leaves too few outgoing connections, so calls queue although every peer is fast.
blame: The calling end, whose setting changed.

targets:
  kinds: [service, gateway]
  traffic: sent
  peer_kinds: [service, provider, queue]
  min_concurrency: 0.5
mechanism: shrink-pools
params:
  share_of_demand: [1, 0.6]
onsets: [sudden]
change: config
touches: [client.pool_size]

dormant: load
preconditions:
  - { metric: outbound_per_s, above: 0.2 }
  - { metric: pool_waiting, instances: every, below: 0.1 }

signature:
  - via: metrics
    all:
      - { change: config }
      - { metric: pool_waiting, rises_by: 0.15 }
    none:
      - { metric: pool_in_use, rises_by: 0.6 } # slow peers fill a pool of the usual size
