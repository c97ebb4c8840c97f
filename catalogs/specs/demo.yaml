extends: standard
name: demo
purpose: To try Faultbed and an agent quickly. It is too small to rank agents that are close.
population: >-
  Incidents with one catalogued fault that users can feel and that the telemetry is enough to name, and
  reports with no fault behind them, in one simulated online shop.

cases: 54
systems: { named: [shop], generated_share: 0 }
window: { evidence_s: 300 }
cases_per_family: 10
