id: tight-probe
category: platform
set: platform
description: A new probe allows less time than a healthy answer takes, so healthy pods are taken out of service and killed.
platform_description: A component's probe is now set to allow too little time.
blame: The component whose probe changed.
targets:
  kinds: [service, gateway]
  platform: true
mechanism: shorten-probe
params:
  timeout_ms: [11.5, 10]
change: config
touches: [probe.timeout_ms]
leads_to: [crash-loop, lost-replicas, hang, wrong-address, undrained-rollout]
preconditions:
  - { metric: requests_per_s, above: 0.2 }
signature:
  - via: logs
    all:
      - { change: config }
      - { event: probe.failed, with: { timeout_ms: { to: 200 } } }
