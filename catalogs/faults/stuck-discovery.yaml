id: stuck-discovery
category: platform
set: platform
description: A service has silently stopped following one peer's pods. When they are replaced, it goes on calling the old ones.
platform_description: A service no longer learns where one peer's pods are.
blame: The service that did not follow, not the peer whose pods were replaced.
targets:
  kinds: [service]
  traffic: sent
  victim: { is: callee, kinds: [service], own_calls: true }
mechanism: stop-watching
carrier: process
remedy: [{ do: restart }]
leads_to: [wrong-address]
signature:
  - via: logs
    peer: callee
    peer_kinds: [service]
    all:
      - { event: endpoints.synced, about: peer, falls_to: 0.1, falls_by: 1 }
      - { event: call.failed, with: { failure: refused }, about: peer }
