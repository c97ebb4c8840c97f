id: envoy
extends: [opentelemetry]
runs: [gateway]
proxy: true
speaks: [http]
image: "{org}/{component}:v{version}"

formats:
  - line: "[{time:spaced}][{small}][{level}][{source}] {text}"
    source: main
    levels: { warn: warning }

events:
  process.started: { level: info, text: starting main dispatch loop }
  process.crashed: { level: error, source: backtrace, text: "Caught Segmentation fault, suspect faulting address 0x0" }
  request.served:
    {
      level: info,
      bare: true,
      text: '{asked} {http_status} - {sent} {bytes} {took_ms} {took_ms} {client} "{upstream}"',
    }
  request.dropped: { level: warn, bare: true, text: '{asked} 503 OM 0 16 0 - {client} "-"' }
  handler.threw: { level: error, source: lua, text: 'script log: [string "{operation:snake}"]:{line}: {exception}' }
  call.failed: { level: warn, bare: true, text: '{asked} {failure} {client} "{peer_ip}:{peer_port}"' }
  upload.failed: { level: warn, source: tracing, text: "OTLP trace export failed with status: DEADLINE_EXCEEDED" }
  discovery.refreshed:
    { level: info, source: upstream, text: "cds: added/updated 0 cluster(s), skipped {small} unmodified cluster(s)" }
  field.deprecated:
    {
      level: warn,
      source: misc,
      text: "Deprecated field: type envoy.config.route.v3.HeaderMatcher Using deprecated option 'exact_match'",
    }

phrases:
  asked: '[{time:iso}] "{method} {path} HTTP/1.1"'
  client: '"{client_ip}" "{agent}" "{trace_id}" "www.{org}.example"'
  exception:
    - "attempt to index local 'session' (a nil value)"
    - "attempt to concatenate field 'region' (a nil value)"
    - "bad argument #1 to 'ipairs' (table expected, got nil)"
  # The status, the response flags, the bytes in and out, the duration, and the upstream's own time.
  failure:
    timeout: "504 UT 0 24 {timeout_ms} -"
    deadline: "0 DC 0 0 {pid} -"
    refused: "503 UF 0 165 {small} -"
    handshake: "503 UF 0 216 {small} -"
    reset: "503 UC 0 95 {small} -"
    lookup: "503 DF 0 22 100{small} -"
    pool: "503 UO 0 81 {small} -"
    breaker: "503 UH 0 19 0 -"
    unreadable: "502 UPE 0 87 {small} -"
    invalid: "400 - {sent} {bytes} {small} {small}"
    unauthenticated: "401 - {sent} {bytes} {small} {small}"
    missing: "404 - {sent} {bytes} {small} {small}"
    unimplemented: "404 - {sent} {bytes} {small} {small}"
    quota: "429 - {sent} {bytes} {small} {small}"
    internal: "500 - {sent} {bytes} {small} {small}"
    unavailable: "503 - {sent} {bytes} {small} {small}"
    overloaded: "503 - {sent} {bytes} {small} {small}"

series:
  envoy_http_downstream_rq_active: { type: gauge, help: Active requests., value: workers_busy + queue_depth }
  envoy_http_downstream_rq_total: { type: counter, help: Requests., value: requests_per_s }
  envoy_cluster_upstream_rq_active: { type: gauge, help: Active requests to upstreams., value: pool_in_use }
  envoy_cluster_upstream_rq_pending_active:
    { type: gauge, help: Requests waiting for a connection., value: pool_waiting }
  envoy_cluster_upstream_rq_retry_total: { type: counter, help: Request retries., value: retries_per_s }
  envoy_cluster_upstream_cx_total: { type: counter, help: Connections opened to upstreams., value: connections_per_s }
  envoy_dns_cares_resolve_total: { type: counter, help: Names looked up., value: lookups_per_s }
  envoy_server_memory_allocated: { type: gauge, help: Bytes of memory allocated., value: 700000 * memory_mb }
