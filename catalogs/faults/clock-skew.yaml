id: clock-skew
category: dependency
set: classic
also_in: [platform]
description: A component's clock is behind, so the services that it calls find its tokens expired.
platform_description: A component's clock is wrong.
blame: The component whose clock is wrong.

targets:
  kinds: [service, gateway]
  traffic: sent
  peer_kinds: [service]
  scopes: [whole, replica]
mechanism: set-clock-back
params:
  seconds: [8, 20]
onsets: [sudden, gradual]

carrier: process
preconditions:
  - { metric: outbound_per_s, above: 0.2 }

signature:
  - via: logs
    all:
      - { event: request.rejected, with: { reason: token }, at: anywhere, about: target }
  - via: traces
    all:
      - { calls: in, measure: clock_offset_ms, below: -3000 }
