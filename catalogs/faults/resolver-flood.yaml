id: resolver-flood
category: platform
set: platform
description: A new setting has one service look up so many names that the shared resolver drops everyone's lookups.
blame: The service that asks, not the resolver or the services whose lookups fail.
targets:
  kinds: [service]
  traffic: sent
  victim: { is: any, kinds: [service] }
mechanism: repeat-lookups
params:
  times_capacity: [1.8, 4]
change: config
touches: [dns.ndots, dns.cache_ttl_s]
leads_to: [dns-failure, pool-too-small, slow-replica]
reaction: { name: rediscover-peers }
dormant: expiry
signature:
  - via: metrics
    all:
      - { change: config }
      - { metric: lookups_per_s, rises_by: 60 }
      - { metric: errors_per_s, at: resolver, rises_by: 10 }
