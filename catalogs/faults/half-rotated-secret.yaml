id: half-rotated-secret
category: changes
set: platform
description: A secret's rotation has stopped halfway. Some of a service's pods have the new one, which their peer does not accept.
platform_description: A secret's rotation has stopped halfway.
blame: The service whose pods hold different secrets, not the peer that refuses them.
targets:
  kinds: [service]
  min_replicas: 2
  traffic: sent
  platform: true
  peer_kinds: [service, database, cache, provider]
  scopes: [peer]
mechanism: rotate-halfway
change: config
touches: [secrets.version]
leads_to: [revoked-credential, clock-skew]
signature:
  - via: logs
    peer: callee
    all:
      - { change: config }
      - { event: call.failed, with: { failure: unauthenticated }, about: peer }
    none:
      - { metric: outbound_errors_per_s, instances: every, rises_by: 0.1 }
