id: connection-hog
category: data
set: platform
description: A new setting has one service hold all the connections that a database allows, so others cannot connect.
blame: The service that holds the connections, not the database or the services that are refused.
targets:
  kinds: [service]
  traffic: sent
  victim: { is: callee, kinds: [database], own_calls: false }
mechanism: hoard-connections
params:
  times_limit: [2, 4]
change: config
touches: [db.pool.min_idle, db.pool.warm_connections]
remedy: [{ do: roll-back }]
reaction: { name: widen-pools }
dormant: expiry
signature:
  - via: metrics
    peer: callee
    peer_kinds: [database]
    all:
      - { change: config }
      - { metric: db_connections, rises_by: 5, rises_times: 2 }
      - { metric: db_connections, at: peer, rises_by: 5, rises_times: 1.3 }
      - { metric: errors_per_s, at: peer, rises_by: 0.1 }
