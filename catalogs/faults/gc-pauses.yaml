id: gc-pauses
category: compute
set: classic
description: Long garbage collections stop the process again and again.
blame: The component that pauses.

targets:
  kinds: [service, gateway]
  scopes: [whole, replica]
mechanism: lengthen-collections
params:
  times_slack: [1.5, 4]
onsets: [sudden, gradual, intermittent]

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: metrics
    all:
      - { metric: gc_pause_ms_per_s, rises_by: 40 }
