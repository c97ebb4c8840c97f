# yaml-language-server: $schema=../schemas/spec.json
extends: standard # which gives every key that is left out here
name: mine
purpose: To compare diagnosis agents on our own system.
population: Incidents with one catalogued fault, and reports with none, in the simulated library.

cases: 27
systems: { named: [library], generated_share: 0 }
window: { evidence_s: 300 }
cases_per_family: 5
