id: lock-order
category: changes
set: platform
description: A new release locks two rows in the opposite order to other transactions, so that they deadlock.
platform_description: A new release takes its locks in the wrong order.
blame: The service that was released, not the database.
targets:
  kinds: [service]
  traffic: sent
  scopes: [operation]
  victim: { is: callee, kinds: [database], traffic: writes, own_calls: true }
mechanism: reverse-locks
params:
  share_held: [0.5, 0.75]
change: deploy
touches: [update totals in the same transaction, batch related writes]
remedy: [{ do: roll-back }]
leads_to: [lock-contention, slow-query, pool-too-small, timeout-too-low, slow-replica]
signature:
  - via: logs
    peer: callee
    peer_kinds: [database]
    all:
      - { change: deploy }
      - { event: deadlock.found, at: peer, about: target }
  - via: caller's logs
    peer: callee
    peer_kinds: [database]
    all:
      - { change: deploy }
      - { event: call.failed, with: { failure: deadlock }, about: peer }
