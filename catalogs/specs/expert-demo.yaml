extends: expert
name: expert-demo
purpose: To try Faultbed and an agent quickly. It is too small to rank agents that are close.
population: >-
  Alerts on one user journey, with one catalogued fault behind them that the telemetry is enough to name, or with
  none, in one simulated online shop on its platform.

cases: 36
categories: { nodes: 1, platform: 1, data: 1, load: 1, changes: 1, none: 1 }
systems: { named: [shop-platform], generated_share: 0 }
# A chain needs minutes to unfold.
depth: false
window: { evidence_s: 300, trace_share: 0.1 }
cases_per_family: 10
