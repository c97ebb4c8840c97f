id: retry-storm
category: configuration
set: classic
also_in: [platform]
description: A new retry policy sends many attempts for every call, which floods the peer and the caller's own pool.
blame: The calling end, whose policy changed.

targets:
  kinds: [service, gateway]
  traffic: sent
  peer_kinds: [service]
  scopes: [peer]
  min_concurrency: 0.15
mechanism: multiply-attempts
params:
  times_pool: [1.1, 1.8]
onsets: [sudden]
change: config
touches: [client.retry_policy]

reaction: { name: hedge-requests }
dormant: schedule
preconditions:
  - { metric: outbound_per_s, above: 0.2 }

signature:
  - via: metrics
    all:
      - { change: config }
      - { metric: retries_per_s, per: outbound_per_s, above: 0.68 } # more than two retries a call
  - via: traces
    all:
      - { change: config }
      - { calls: out, measure: retry_share, above: 0.72 }
