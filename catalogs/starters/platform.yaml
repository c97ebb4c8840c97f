id: library-platform
extends: library # which gives the journeys and components

# Every key may be left out. Jobs and outside clients are added, unless the system has components of those kinds.
platform:
  zones: 3
  nodes: 3
  node: { cores: 2 }
  objectives: { freshness_s: 5, lag_s: 20 }
  components:
    members: { max_replicas: 6, probe: { timeout_ms: 500 } }
    records: { read_replicas: 1, max_connections: 60 }
