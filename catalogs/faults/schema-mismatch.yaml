id: schema-mismatch
category: release
set: classic
description: A new release answers in a form that its callers cannot decode. It sees no error itself.
blame: The component that was released, not the callers that fail.

targets:
  kinds: [service]
  scopes: [whole, operation]
mechanism: change-encoding
params:
  times_budget: [3.5, 14]
onsets: [sudden, gradual]
change: deploy

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: logs
    all:
      - { change: deploy }
      - { event: call.failed, with: { failure: unreadable }, at: anywhere, about: target, rises_by: 6, rises_times: 4 }
  - via: traces
    all:
      - { change: deploy }
      - { calls: in, measure: misread_share, rises_by: 0.08 }
