id: cpu-throttling
category: compute
set: classic
description: A CPU limit is lower than what the component needs, so its requests queue for the core.
blame: The throttled component.

targets:
  kinds: [service, gateway]
  scopes: [whole, replica]
mechanism: limit-cpu
params:
  share_of_demand: [0.9, 0.5]
onsets: [sudden, gradual, intermittent]

preconditions:
  - { metric: requests_per_s, above: 0.2 }
  - { metric: cpu_cores, above: 0.002 }

signature:
  - via: metrics
    all:
      - { metric: cpu_throttled_ratio, rises_by: 0.15 }
    none:
      - { metric: cpu_cores, rises_by: 0.05 } # more work, not a lower limit
