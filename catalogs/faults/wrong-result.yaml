id: wrong-result
category: release
set: classic
also_in: [platform]
description: A new release returns a wrong value with no error. Its caller passes the value on, and a later service rejects it.
platform_description: A new release computes a wrong value.
blame: The component that was released, not the one that rejects the value.

targets:
  kinds: [service]
  traffic: used
  scopes: [operation]
mechanism: miscalculate-results
params:
  times_budget: [4, 14]
onsets: [sudden, gradual]
change: deploy

preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: logs
    peer: sibling
    all:
      - { change: deploy }
      - { event: request.rejected, with: { reason: value, field: "{operation}" }, at: peer }
