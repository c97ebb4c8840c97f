id: wrong-address
category: configuration
set: classic
also_in: [platform]
description: A new setting sends calls for one peer to an address where nothing listens. The peer is healthy.
blame: The calling end, whose setting changed.

targets:
  kinds: [service, gateway]
  traffic: sent
  scopes: [peer]
mechanism: misdirect-calls
params:
  times_budget: [6, 30]
onsets: [sudden]
change: config
touches: [client.endpoints]

dormant: expiry
preconditions:
  - { metric: outbound_per_s, above: 0.2 }

signature:
  - via: logs
    peer: callee
    all:
      - { change: config }
      - { event: call.failed, with: { failure: refused }, about: peer, rises_by: 10, rises_times: 4 }
    none:
      - { metric: up, at: peer, below: 0.9 }
