id: n-plus-one
category: release
set: classic
also_in: [platform]
description: A new release makes a call in a loop where it used to make one.
blame: The component that was released, which makes the calls.

targets:
  kinds: [service, gateway]
  traffic: sent
  peer_kinds: [service, database]
  scopes: [peer]
mechanism: repeat-calls
params:
  times_slack: [1.3, 3.5]
onsets: [sudden]
change: deploy

reaction: { name: split-batches }
preconditions:
  - { metric: outbound_per_s, above: 0.2 }

signature:
  - via: traces
    all:
      - { change: deploy }
      - { calls: out, measure: per_request, rises_times: 2.5 }
  - via: metrics
    all:
      - { change: deploy }
      - { metric: outbound_per_s, per: requests_per_s, rises_times: 2.5 }
    none:
      - { metric: retries_per_s, per: outbound_per_s, above: 0.25 }
