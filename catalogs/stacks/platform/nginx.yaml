id: nginx
extends: [opentelemetry]
runs: [gateway]
proxy: true
speaks: [http]
image: "{org}/{component}:v{version}"

formats:
  - line: "{time:slashed} [{level}] 29#29: {text}"
    levels: { info: notice }

events:
  process.started: { level: info, text: start worker processes }
  process.crashed: { level: error, text: "worker process {pid} exited on signal 11 (core dumped)" }
  request.served: { level: info, bare: true, text: "{access} {http_status} {bytes} {browser} {took_ms:s}" }
  request.dropped: { level: warn, text: '*{serial} limiting connections by zone "workers", {asked}, {host}' }
  handler.threw:
    level: error
    text: "*{serial} lua entry thread aborted: runtime error: /etc/nginx/lua/{operation:snake}.lua:{line}: {exception}, {asked}"
  call.failed:
    - when: { failure: lookup }
      level: error
      text: "*{serial} {peer_host} could not be resolved (110: Operation timed out), {asked}, {host}"
    - level: error
      text: '*{serial} {failure.unconnected}, {asked}, upstream: "http://{peer}{path}", {host}'
    - when: { failure: handshake }
      level: error
      text: '*{serial} upstream SSL certificate verify error: (10:certificate has expired) while SSL handshaking to upstream, {asked}, upstream: "https://{peer_ip}:{peer_port}{path}", {host}'
    - { level: error, text: "*{serial} {failure.connection}, {asked}, {upstream}" }
    - level: warn
      bare: true
      text: "{access} {failure.status} {bytes} {browser} 0.{micros} upstream={peer_ip}:{peer_port}"
  breaker.opened:
    {
      level: warn,
      text: "*{serial} upstream server temporarily disabled while connecting to upstream, {asked}, {upstream}",
    }
  upload.failed: { level: error, text: "OTel export failure: Deadline Exceeded" }
  field.deprecated:
    level: warn
    text: "*{serial} an upstream response is buffered to a temporary file /var/cache/nginx/proxy_temp/{small}/0{small}/0000{id} while reading upstream, {asked}"
  health.checked:
    {
      level: info,
      bare: true,
      text: '10.0.0.1 - - [{time:clf}] "GET /healthz HTTP/1.1" 200 2 "-" "kube-probe/1.31" 0.000',
    }

phrases:
  access: '{client_ip} - - [{time:clf}] "{method} {path} HTTP/1.1"'
  browser: '"-" "{agent}"'
  asked: 'client: {client_ip}, server: _, request: "{method} {path} HTTP/1.1"'
  upstream: 'upstream: "http://{peer_ip}:{peer_port}{path}", {host}'
  host: 'host: "www.{org}.example"'
  exception:
    - "attempt to index local 'session' (a nil value)"
    - "attempt to concatenate field 'region' (a nil value)"
    - "bad argument #1 to 'ipairs' (table expected, got nil)"
  failure.connection:
    timeout: "upstream timed out (110: Connection timed out) while reading response header from upstream"
    refused: "connect() failed (111: Connection refused) while connecting to upstream"
    reset: "recv() failed (104: Connection reset by peer) while reading response header from upstream"
    unreadable: 'upstream sent invalid header: "\x00..." while reading response header from upstream'
  failure.unconnected:
    pool: no live upstreams while connecting to upstream
    breaker: no live upstreams while connecting to upstream
  failure.status:
    deadline: "499"
    invalid: "400"
    unauthenticated: "401"
    missing: "404"
    unimplemented: "404"
    quota: "429"
    internal: "500"
    unavailable: "503"
    overloaded: "503"

series:
  nginx_connections_writing:
    { type: gauge, help: Connections where NGINX is writing the response., value: workers_busy }
  nginx_connections_reading: { type: gauge, help: Connections where NGINX is reading the request., value: queue_depth }
  nginx_http_requests_total: { type: counter, help: Total http requests., value: requests_per_s }
  nginx_upstream_active: { type: gauge, help: Active connections to upstreams., value: pool_in_use }
  nginx_upstream_queue_size: { type: gauge, help: Requests waiting for an upstream connection., value: pool_waiting }
  nginx_upstream_tries_total: { type: counter, help: Further tries at an upstream., value: retries_per_s }
  nginx_resolver_requests_total: { type: counter, help: Names looked up., value: lookups_per_s }
