id: wrong-selector
category: platform
set: platform
description: A service's new selector also matches another service's pods, which are sent calls that they do not know.
platform_description: A service's new selector matches pods that are not its own.
blame: The service whose selector changed, not the one whose pods fail the calls.
targets:
  kinds: [service]
  platform: true
mechanism: widen-selector
params:
  which: [0, 0.999]
change: policy
touches: [service.selector]
preconditions:
  - { metric: requests_per_s, above: 0.2 }
signature:
  - via: logs
    all:
      - { change: policy }
      - { event: call.failed, with: { failure: unimplemented }, at: anywhere, about: target }
  - via: traces
    all:
      - { change: policy }
      - { calls: in, measure: error_share, code: UNIMPLEMENTED, rises_by: 0.08 }
