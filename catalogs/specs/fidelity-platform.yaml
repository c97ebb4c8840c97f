extends: expert-demo
name: fidelity-platform
purpose: The scenarios that "faultbed fidelity" runs on both runtimes, for a system with a platform.
population: Plain incidents with no loud decoy, in one small simulated shop on its platform, over 150 seconds.

cases: 12
systems: { named: [kiosk], generated_share: 0 }
workloads: [steady]
difficulty: { easy: 1 }
window: { evidence_s: 150, scrape_s: 10, trace_share: 0.5 }
split: { test: 1 }
