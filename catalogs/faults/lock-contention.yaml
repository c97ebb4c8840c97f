id: lock-contention
category: database
set: classic
also_in: [platform]
description: Long transactions hold a lock, and writes wait for it.
platform_description: A database has transactions that hold a lock for too long.
blame: The database.

targets:
  kinds: [database]
  traffic: writes
mechanism: hold-lock
params:
  times_slack: [1.2, 4]
onsets: [sudden, gradual, intermittent]

remedy: [{ do: set, key: db.transaction_timeout, value: short }]
preconditions:
  - { metric: requests_per_s, above: 0.2 }

signature:
  - via: logs
    all:
      - { event: lock.waited, rises_by: 10, rises_times: 4 }
      - { metric: latency_p99_ms, rises_by: 80 }
    none:
      - { metric: requests_per_s, rises_times: 2.5 }
