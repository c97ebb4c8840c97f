# A made-up incident, in the files that a team would save from its own tools.
#   faultbed import examples/incident/incident.yaml --format incident --out suite
name: slow-checkout
system: bookshop
time_zone: Europe/Berlin
window: { start: 2026-03-02 10:00, end: 2026-03-02 10:12 }
reported_at: 2026-03-02 10:10

cause: checkout/pool-too-small
allowed_causes:
  - none
  - web/bad-release
  - web/cpu-throttling
  - checkout/bad-release
  - checkout/cpu-throttling
  - checkout/pool-too-small
  - stock/bad-release
  - stock/cpu-throttling
  - stock/pool-too-small
  - orders-db/slow-query
faults:
  bad-release: A new version of the service is slow or fails.
  cpu-throttling: The service has too little CPU.
  pool-too-small: The service has too few connections to its database.
  slow-query: The database takes too long over a query.
established:
  by: The team on call
  how: The pool went from 20 connections to 2 at 10:06. Putting it back ended the incident at 10:19.
credit: Made up as an example for Faultbed.
licence: MIT

objectives:
  - { journey: buy, latency_ms: 500, target: 0.99 }
changes:
  - { time: 2026-03-02 10:04, component: stock, kind: deploy, summary: Deployed v2.8.1 }
  - { time: 2026-03-02 10:06, component: checkout, kind: config, summary: Applied the shared resource profile }

files:
  - traces.jsonl # OTLP/JSON, as the Collector's file exporter writes it
  - { path: cpu.json, metric: cpu_cores, unit: cores } # a reply to Prometheus's query_range
  - metrics.csv
  - web.jsonl
  - { path: checkout.log, component: checkout }
