extends: demo
name: fidelity
purpose: The scenarios that "faultbed fidelity" runs on both runtimes.
population: Plain incidents with no loud decoy, so that what moves is the fault's doing, over two minutes.

workloads: [steady]
difficulty: { easy: 1 }
window: { evidence_s: 120, trace_share: 0.5, recovery_s: 30 }
split: { test: 1 }
