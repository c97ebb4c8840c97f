margin_points: 10
max_latency_p95_ms: 60000
