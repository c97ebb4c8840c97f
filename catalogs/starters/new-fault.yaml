# yaml-language-server: $schema=../schemas/fault.json
# This fault works as it stands. Change one part at a time, and try it with "faultbed faults check".
id: slow-broker
category: cache-queue

# Agents are shown these two sentences.
description: A queue is slow to accept messages, so those who publish must wait.
blame: The queue.

# Where it can strike.
targets:
  kinds: [queue]

# "faultbed faults list" shows the built-in mechanisms. Your own go in ../mechanisms/, one module each.
mechanism: add-work
params: # each from mildest to harshest
  times_slack: [1.5, 3]
  cpu_share: [0, 0]
onsets: [sudden, gradual, intermittent]

# What must hold at the target before the onset.
preconditions:
  - { metric: requests_per_s, above: 0.2 }

# What telemetry shows when this is the cause, and for no other cause.
# "faultbed faults check" lists the signals that moved, to write it from.
signature:
  - via: metrics
    all:
      - { metric: latency_p50_ms, rises_by: 100 }
    none:
      - { metric: up, below: 0.9 }
