id: drained-quota
category: load
set: platform
description: One client sends so many requests that it uses up a provider's quota, which everyone shares.
platform_description: A client takes far more than its share of a provider's quota.
blame: The client, not the provider, whose quota is as it was.
targets:
  kinds: [client]
  victim: { is: downstream, kinds: [provider] }
mechanism: spend-quota
params:
  times_quota: [1.1, 1.8]
onsets: [sudden, gradual]
remedy: [{ do: limit-client, value: 0.4 }]
leads_to: [provider-rate-limit, pool-too-small, slow-replica, runaway-task, cpu-throttling]
signature:
  - via: logs
    peer: downstream
    peer_kinds: [provider]
    all:
      - { metric: outbound_per_s, rises_by: 1.5, rises_times: 3 }
      - { event: call.failed, with: { failure: quota }, at: anywhere, about: peer, rises_by: 10, rises_times: 4 }
