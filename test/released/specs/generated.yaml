extends: ./named.yaml
name: generated
population: Short incidents in generated systems.

cases: 45
systems: { named: [], generated_share: 1, generated_components: [8, 20] }
difficulty: { easy: 1, medium: 1, hard: 3 }
