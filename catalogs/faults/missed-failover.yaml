id: missed-failover
category: data
set: platform
description: After a database's orderly failover, a service goes on writing to the old primary, which is now read-only.
platform_description: A service has not followed its database's failover.
blame: The service that did not follow, not the database.
targets:
  kinds: [service]
  traffic: sent
  victim: { is: callee, kinds: [database], min_replicas: 2, traffic: writes, own_calls: true }
mechanism: keep-old-primary
carrier: process
remedy: [{ do: restart }]
signature:
  - via: logs
    peer: callee
    peer_kinds: [database]
    all:
      - { event: call.failed, with: { failure: readonly }, about: peer }
      - { event: database.promoted, at: peer, above: 0 }
  - via: traces
    peer: callee
    peer_kinds: [database]
    all:
      - { calls: out, measure: error_share, code: FAILED_PRECONDITION, rises_by: 0.1 }
