# yaml-language-server: $schema=../schemas/spec.json
extends: expert-demo
name: mine-platform
purpose: To compare diagnosis agents on our own system, with its nodes, rollouts and replicas.
population: Alerts with one catalogued fault behind them, or none, in the simulated library on its platform.

cases: 12
categories: { nodes: 1, platform: 1, data: 1, load: 1, changes: 1, none: 1 }
systems: { named: [library-platform] }
