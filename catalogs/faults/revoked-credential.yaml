id: revoked-credential
category: dependency
set: classic
also_in: [platform]
description: A database or provider no longer accepts the credential of one of its callers.
platform_description: A service's credential has been withdrawn.
blame: The calling end, which holds the credential.

targets:
  kinds: [service]
  traffic: sent
  peer_kinds: [database, provider]
  scopes: [peer]
mechanism: withdraw-credential
params:
  times_budget: [5, 25]
onsets: [sudden]

remedy: [{ do: set, key: credentials, value: reissued }]
preconditions:
  - { metric: outbound_per_s, above: 0.2 }

signature:
  - via: logs
    peer: callee
    peer_kinds: [database, provider]
    all:
      - { event: call.failed, with: { failure: unauthenticated }, about: peer }
  - via: traces
    peer: callee
    peer_kinds: [database, provider]
    all:
      - { calls: out, measure: error_share, code: UNAUTHENTICATED, rises_by: 0.1 }
