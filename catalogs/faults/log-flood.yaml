id: log-flood
category: nodes
set: platform
description: A new setting has a service write so many logs that its node's disk fills, under the other pods too.
blame: The service that writes the logs.
targets:
  kinds: [service, gateway]
  victim: { is: neighbour, kinds: [database], traffic: writes }
mechanism: log-everything
params:
  seconds_to_fill: [35, 15]
change: config
touches: [log.level, log.request_bodies]
leads_to: [disk-full]
reaction: { name: verbose-diagnostics, aftermath: [{ do: restart }] }
dormant: schedule
signature:
  - via: metrics
    all:
      - { change: config }
      - { metric: log_kb_per_s, rises_by: 1000 }
      - { metric: disk_used_ratio, at: node, stat: max, above: 0.995 }
