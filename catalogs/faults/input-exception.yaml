id: input-exception
category: release
set: classic
description: A new release throws on some inputs.
blame: The component that was released.

targets:
  kinds: [service, gateway]
  scopes: [whole, operation]
mechanism: throw-on-inputs
params:
  times_budget: [3.5, 12]
onsets: [sudden, gradual]
change: deploy

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: logs
    all:
      - { change: deploy }
      - { event: handler.threw, rises_by: 6, rises_times: 4 }
  - via: traces
    all:
      - { change: deploy }
      - { calls: in, measure: error_share, code: INTERNAL, rises_by: 0.08 }
      - { metric: errors_per_s, rises_by: 0.1 }
    none:
      - { metric: outbound_errors_per_s, rises_by: 0.05 } # it only passes a failure on
