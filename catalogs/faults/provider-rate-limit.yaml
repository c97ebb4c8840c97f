id: provider-rate-limit
category: dependency
set: classic
also_in: [platform]
description: An outside provider lowers its quota, and refuses the calls above it.
platform_description: An outside provider has lowered its quota.
blame: The provider.

targets:
  kinds: [provider]
mechanism: lower-quota
params:
  share_of_demand: [0.7, 0.3]
onsets: [sudden, gradual, intermittent]

remedy: [{ do: set, key: provider.plan, value: raised }]
preconditions:
  - { calls: in, measure: error_share, below: 0.05 }

signature:
  - via: logs
    all:
      - { event: call.failed, with: { failure: quota }, at: anywhere, about: target, rises_by: 10, rises_times: 4 }
  - via: traces
    all:
      - { calls: in, measure: error_share, code: RESOURCE_EXHAUSTED, rises_by: 0.2 }
