# What users' own devices report.
id: journeys
runs: [users]

scraped_if: requests_per_s
labels: { job: journeys, journey: "{pod}" }
series:
  journey_requests_total:
    type: counter
    help: Requests by how they ended.
    by: outcome
    value: { ok: requests_per_s - errors_per_s - degraded_per_s, failed: errors_per_s, degraded: degraded_per_s }
  journey_latency_seconds:
    type: gauge
    help: Time to an answer, over one scrape.
    by: quantile
    fraction: true
    value: { "0.5": 0.001 * latency_p50_ms, "0.95": 0.001 * latency_p95_ms, "0.99": 0.001 * latency_p99_ms }
