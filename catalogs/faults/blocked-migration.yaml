id: blocked-migration
category: data
set: platform
description: A migration waits for a table that a long read is using, and every later statement on it waits behind the migration.
platform_description: A migration is stuck waiting for its table.
blame: The service that runs the migration, not the database or the long read, which held nobody up before.
targets:
  kinds: [service]
  traffic: sent
  scopes: [operation]
  victim: { is: callee, kinds: [database], traffic: writes }
mechanism: queue-migration
params:
  lock_timeout_s: [15, 45]
change: migration
touches: [add a column, add a constraint, widen a column]
remedy: [{ do: roll-back }]
leads_to: [lock-contention, slow-query, pool-too-small, timeout-too-low, slow-replica, network-partition]
signature:
  - via: logs
    peer: callee
    peer_kinds: [database]
    all:
      - { change: migration }
      - { event: table.awaited, with: { exclusive: true }, at: peer, about: target, above: 0.5 }
      - { event: table.awaited, with: { exclusive: false }, at: peer }
