id: blocked-scale-up
category: platform
set: platform
description: A new ceiling keeps a component from having the pods that its ordinary load needs.
blame: The component that is held back.
targets:
  kinds: [service, gateway]
  platform: true
  min_calls_per_s: 10
mechanism: lower-ceiling
params:
  times_one_pod: [0.75, 0.9]
change: scale
touches: [autoscaler.max_replicas]
leads_to: [cpu-throttling, runaway-task, slow-replica, zone-pinning, network-partition, pool-too-small, gc-pauses]
dormant: load
signature:
  - via: metrics
    all:
      - { change: scale }
      - { metric: pods, per: pods_wanted, below: 0.6 }
      - { metric: cpu_throttled_ratio, rises_by: 0.1 }
