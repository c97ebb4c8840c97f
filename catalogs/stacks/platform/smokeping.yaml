# Pings from each zone to the others.
id: smokeping
runs: [zone]

labels: { job: smokeping, zone: "{component}", target: "{pod}" }
series:
  smokeping_requests_total: { type: counter, help: Pings sent., value: "100" }
  smokeping_responses_total: { type: counter, help: Pings answered., value: 100 - 100 * packet_loss_ratio }
