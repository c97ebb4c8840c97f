id: zone-pinning
category: platform
set: platform
description: A new routing rule sends all of a component's calls to its pods in one zone, while the others idle.
platform_description: A new routing rule keeps a component's calls to one zone.
blame: The component whose routing changed, not the zone.
targets:
  kinds: [service, gateway]
  platform: true
  min_replicas: 3
  min_calls_per_s: 10
mechanism: pin-zone
params:
  times_one_pod: [0.72, 0.82]
change: policy
touches: [service.topology_keys, service.traffic_distribution]
leads_to: [cpu-throttling, runaway-task, slow-replica, network-partition, pool-too-small, gc-pauses]
signature:
  - via: metrics
    all:
      - { change: policy }
      - { metric: requests_per_s, falls_to: 0.25 }
      - { metric: requests_per_s, rises_times: 1.6 }
