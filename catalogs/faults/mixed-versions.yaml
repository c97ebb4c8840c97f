id: mixed-versions
category: changes
set: platform
description: A rollout has stopped halfway, and the old and new pods cannot read each other's records.
platform_description: A rollout has stopped halfway between two versions that do not work together.
blame: The component that runs two versions.
targets:
  kinds: [service, gateway]
  platform: true
  min_replicas: 2
mechanism: stall-new-format
change: deploy
touches: [store sessions in a compact form, rename the stored fields]
leads_to: [input-exception]
preconditions:
  - { metric: requests_per_s, above: 0.2 }
signature:
  - via: logs
    all:
      - { change: deploy }
      - { event: record.unreadable }
