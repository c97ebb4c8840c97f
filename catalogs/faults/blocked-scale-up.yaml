id: blocked-scale-up
category: platform
set: platform
description: A new ceiling keeps a component from having the pods that its ordinary load needs.
blame: The component that is held back.
targets:
  kinds: [service, gateway]
  platform: true
  min_replicas: 2
mechanism: lower-ceiling
params:
  times_one_pod: [1.05, 1.3]
change: scale
touches: [autoscaler.max_replicas]
leads_to: [cpu-throttling, runaway-task, slow-replica, zone-pinning, network-partition, pool-too-small, gc-pauses]
preconditions:
  - { metric: requests_per_s, above: 4.5 }
signature:
  - via: metrics
    all:
      - { change: scale }
      - { metric: pods, per: pods_wanted, below: 0.6 }
      - { metric: cpu_throttled_ratio, rises_by: 0.1 }
