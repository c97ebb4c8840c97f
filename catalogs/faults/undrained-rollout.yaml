id: undrained-rollout
category: platform
set: platform
description: Since a new setting, a component's pods stop at once when they are replaced, while callers still send to them.
platform_description: A component's pods are now set to stop without draining.
blame: The component whose pods are replaced.
targets:
  kinds: [service, gateway]
  platform: true
mechanism: skip-draining
params:
  rollout_every_s: [26, 18]
change: config
touches: [termination.grace_s, termination.pre_stop]
leads_to: [crash-loop, wrong-address]
preconditions:
  - { metric: requests_per_s, above: 0.2 }
signature:
  - via: logs
    all:
      - { change: config }
      - { event: pod.stopping, with: { grace_s: 0 }, above: 0.5 }
      - { event: rollout.began, above: 0.5 }
    none:
      - { event: pod.evicted, above: 0 }
