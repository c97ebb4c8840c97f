extends: demo
name: smoke
purpose: To see that a runtime works, containers above all. It says nothing of an agent's skill.
population: Plain incidents of two faults, in one simulated online shop, over one minute.

cases: 2
categories: { process: 1, release: 1 }
faults: [hang, input-exception]
workloads: [steady]
difficulty: { easy: 1 }
window: { evidence_s: 60, trace_share: 1, recovery_s: 24 }
max_attempts: 4
split: { test: 1 }
