id: timeout-too-low
category: configuration
set: classic
also_in: [platform]
description: A new setting gives calls to one peer less time than a healthy call takes.
blame: The calling end, whose setting changed.

targets:
  kinds: [service, gateway]
  traffic: sent
  peer_kinds: [service, database, provider]
  scopes: [peer]
mechanism: shorten-timeout
params:
  share_of_median: [0.9, 0.5]
onsets: [sudden]
change: config
touches: [client.timeout_ms]

reaction: { name: fail-fast }
dormant: expiry
preconditions:
  - { metric: outbound_per_s, above: 0.2 }

signature:
  - via: logs
    peer: callee
    all:
      - { change: config }
      - { event: call.failed, with: { failure: timeout }, about: peer }
    none:
      - { calls: out, measure: duration_p90_ms, rises_by: 60 }
      - { metric: pool_in_use, rises_by: 0.3, rises_times: 2.5 }
      - { event: call.failed, with: { failure: timeout, timeout_ms: { from: 600, to: 9999 } }, about: peer } # an ordinary timeout
