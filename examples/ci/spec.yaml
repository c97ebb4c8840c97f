extends: standard
name: ci-example
purpose: To gate changes to one small agent.
population: Incidents of the five faults that the agent is meant to know, and false reports, in two simulated systems.

cases: 45
categories: { process: 1, network: 1, release: 1, dependency: 1, none: 1 }
faults: [crash-loop, dns-failure, input-exception, expired-certificate, revoked-credential]
systems: { named: [shop, parcels], generated_share: 0 }
window: { evidence_s: 80, trace_share: 0.5, recovery_s: 30 }
split: { test: 1 }
protocol: { timeout_s: 120, repeats: 2 }
