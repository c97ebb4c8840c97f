id: dns-failure
category: network
set: classic
also_in: [platform]
description: A component's name lookups fail, so some of its calls are never sent.
platform_description: A component's own name resolution is broken.
blame: The calling end, whose lookups fail.

targets:
  kinds: [service, gateway]
  traffic: sent
  scopes: [whole, replica]
mechanism: fail-lookups
params:
  times_budget: [4, 14]
onsets: [sudden, gradual, intermittent]

carrier: process
preconditions:
  - { metric: outbound_per_s, above: 0.2 }

signature:
  - via: logs
    all:
      - { event: call.failed, with: { failure: lookup }, rises_by: 10, rises_times: 4 }
