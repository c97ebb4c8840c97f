id: heavy-report
category: data
set: platform
description: A job's large reads take up a database, and everyone else's statements queue behind them.
platform_description: A job reads far too much from a database.
blame: The job that reads, not the database.
targets:
  kinds: [job]
  victim: { is: callee, kinds: [database], traffic: reads, sent: reads }
mechanism: scan-tables
params:
  times_workers: [0.95, 1.3]
onsets: [sudden, gradual]
remedy: [{ do: end-job }, { do: suspend-job }]
leads_to: [slow-query, dropped-index, pool-too-small, timeout-too-low, slow-replica, network-partition]
signature:
  - via: metrics
    peer: callee
    peer_kinds: [database]
    all:
      - { metric: outbound_per_s, above: 2 }
      - { metric: pool_in_use, above: 1.5 }
      - { metric: rows_scanned_per_s, at: peer, rises_by: 50000 }
