id: label-explosion
category: changes
description: A flag puts user ids in a service's metric labels. Its series pile up, and each request waits on them.
blame: The service whose flag changed.

targets: { kinds: [service, gateway], platform: true, min_calls_per_s: 2 }
mechanism: label-by-user
params: { times_slack: [1.2, 2.5] }

change: flag
touches: [per-user-metrics]
remedy: [{ do: roll-back }, { do: restart }]

signature:
  - via: metrics
    all:
      - { metric: registry_series, rises_times: 4 }
  - via: logs
    all:
      - { event: registry.slow_update }
