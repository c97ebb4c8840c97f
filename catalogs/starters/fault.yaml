# yaml-language-server: $schema=../schemas/fault.json
id: slow-provider
category: dependency
description: An outside provider answers much more slowly than usual.
blame: The provider.

targets:
  kinds: [provider]
mechanism: add-work
params:
  times_slack: [1.5, 3]
  cpu_share: [0, 0]
onsets: [sudden, gradual]

preconditions:
  - { calls: in, measure: error_share, below: 0.05 }

# A provider has no telemetry of its own, so its callers' traces must show it.
signature:
  - via: traces
    peer: caller
    all:
      - { calls: in, measure: duration_p90_ms, rises_by: 150 }
    none:
      - { metric: cpu_throttled_ratio, at: peer, rises_by: 0.05 }
      - { metric: up, at: peer, below: 0.9 }
