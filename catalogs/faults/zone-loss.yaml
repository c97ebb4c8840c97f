id: zone-loss
category: nodes
set: platform
description: Packets are lost between one zone and the others.
platform_description: One zone's network links are failing.
blame: The zone that is at one end of every lossy link.
targets:
  kinds: [zone]
  victim: { is: neighbour, kinds: [service, database] }
mechanism: lose-zone-packets
params:
  share: [0.2, 0.4]
onsets: [sudden, gradual, intermittent]
remedy: [{ do: move-traffic }, { do: drain }, { do: warm-cache, at: residents, for_s: 40 }]
leads_to: [packet-loss, network-delay, slow-replica, pool-too-small, timeout-too-low]
signature:
  - via: metrics
    all:
      - { metric: packet_loss_ratio, instances: every, rises_by: 0.04 }
