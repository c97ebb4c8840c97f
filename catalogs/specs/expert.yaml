name: expert
purpose: To compare root-cause agents on incidents whose cause is mostly not where the traces end.
population: >-
  Alerts on one user journey, with one catalogued fault behind them that the telemetry is enough to name, or with
  none, in simulated microservice systems of 20 to 80 components that share nodes, stores and a platform.
exclusions:
  - Incidents with several causes at once.
  - Faults that no user feels, or that the evidence cannot tell from another.
  - Security incidents, and faults outside the catalog.
licence: CC-BY-4.0

cases: 306
fault_sets: [platform]
categories:
  nodes: 8
  platform: 6
  data: 8
  load: 6
  changes: 6
  database: 2
  cache-queue: 2
  configuration: 3
  release: 2
  dependency: 2
  network: 1
  process: 1
  compute: 1
  none: 6
systems:
  named: [shop-platform, parcels-platform, travel-platform, otel-demo]
  generated_share: 0.6
  # The platform adds up to 18 jobs and clients.
  generated_components: [20, 62]
  platform: true
workloads: [steady, ramping, bursty]
difficulty: { easy: 1, medium: 3, hard: 3 }
depth: true
window: { evidence_s: 1200, scrape_s: 15, trace_share: 0.05, recovery_s: 180 }
cases_per_family: 1
# At their harshest, a few faults pass in one draw of ten or fewer.
max_attempts: 120
split: { validation: 1, test: 2 }
protocol: { timeout_s: 900, repeats: 1 }
