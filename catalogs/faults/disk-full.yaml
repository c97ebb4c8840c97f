id: disk-full
category: database
set: classic
description: A database's disk is full, so writes fail and reads do not.
blame: The database.

targets:
  kinds: [database]
  traffic: writes
mechanism: fill-disk
onsets: [sudden, gradual]

preconditions:
  - { metric: requests_per_s, above: 0.2 }
  - { metric: disk_used_ratio, stat: max, below: 0.95 }

signature:
  - via: metrics
    all:
      - { metric: disk_used_ratio, stat: max, above: 0.995 }
      - { metric: errors_per_s, rises_by: 0.1 }
