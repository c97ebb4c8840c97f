name: standard
purpose: To compare root-cause agents, and versions of one agent, on incidents that take diagnosis.
population: >-
  Incidents with one catalogued fault that users can feel and that the telemetry is enough to name, and
  reports with no fault behind them, in simulated microservice systems of 8 to 60 components.
exclusions:
  - Incidents with several causes at once.
  - Faults that no user feels, or that the evidence cannot tell from another.
  - Security incidents, and faults outside the catalog.
  - Mitigation. Agents only diagnose.
licence: CC-BY-4.0

cases: 486
fault_sets: [classic]
categories:
  compute: 1
  process: 1
  network: 1
  database: 1
  cache-queue: 1
  configuration: 1
  release: 1
  dependency: 1
  none: 1
systems:
  named: [shop, parcels, travel]
  generated_share: 0.667
  generated_components: [8, 60]
workloads: [steady, ramping, bursty]
difficulty: { easy: 1, medium: 2, hard: 2 }
window: { evidence_s: 600, scrape_s: 5, trace_share: 0.1 }
cases_per_family: 1
split: { validation: 1, test: 2 }
protocol: { timeout_s: 600, repeats: 1 }
