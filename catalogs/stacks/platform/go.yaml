# grpc-go, net/http, pgx, go-redis and kafka-go, with zap or slog.
id: go
extends: [application]
runs: [service, gateway, job, client]
error_type: "*errors.errorString"

formats:
  - line: '{"level":"{level}","ts":{time:epoch},"caller":"{source}","msg":"{text}"{fields}{trace}{error}{frames}}'
    escape: true
    field: ',"{key}":{value}'
    quote: always
    error: ',"error":"{error}"'
    frames: ',"stacktrace":"{frames}"'
    trace: ',"trace_id":"{trace_id}"'
    peer: true
  - line: 'time={time:iso} level={level} source={source} msg="{text}"{fields}{trace}{error}'
    escape: true
    quote: spaces
    error: ' err="{error}"'
    trace: " trace_id={trace_id}"
    levels: { info: INFO, warn: WARN, error: ERROR }

events:
  process.crashed:
    level: error
    bare: true
    text: "panic: {exception}\n\ngoroutine {pid} [running]:\n{frames.task}"

phrases:
  module: "example.com/{org}/{component}"
  at.main: "cmd/main.go:{line}"
  at.access: "middleware/logging.go:{line}"
  at.server: "server/server.go:{line}"
  at.handler: "handler/handler.go:{line}"
  at.client: "client/client.go:{line}"
  at.task: "worker/worker.go:{line}"
  frames.handler: "{module}/internal/handler.(*Handler).{operation:pascal}\n\t/src/internal/handler/handler.go:{line}\n{module}/internal/middleware.Recover.func1\n\t/src/internal/middleware/recover.go:{line}"
  frames.call: "{module}/internal/client.(*{peer:pascal}).{operation:pascal}\n\t/src/internal/client/{peer:snake}.go:{line}\n{module}/internal/client.withRetry\n\t/src/internal/client/client.go:{line}"
  frames.task: "{module}/internal/worker.(*Worker).tick\n\t/src/internal/worker/worker.go:{line}"
  exception: &exceptions
    - "runtime error: invalid memory address or nil pointer dereference"
    - "runtime error: index out of range [0] with length 0"
    - "assignment to entry in nil map"
    - "runtime error: integer divide by zero"
    - "interface conversion: interface {} is nil, not string"
  chore_error: *exceptions
  undecodable: "proto: cannot parse invalid wire-format data"
  expelled: "[25] Unknown Member ID: the member id is not in the current generation"
  unexported: "traces export: context deadline exceeded"

  dial_refused: "dial tcp {peer_ip}:{peer_port}: connect: connection refused"
  read_reset: "read tcp {pod_ip}:{local_port}->{peer_ip}:{peer_port}: read: connection reset by peer"
  no_answer: "lookup {peer_host} on 172.20.0.10:53: read udp {pod_ip}:{local_port}->172.20.0.10:53: i/o timeout"
  expired: "tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time {time:iso_s} is after {time:iso_hour}"
  url: '{method:pascal} "{peer_url}{path}"'
  failure.http:
    timeout: "{url}: context deadline exceeded"
    deadline: "{url}: context canceled"
    refused: "{url}: {dial_refused}"
    reset: "{url}: {read_reset}"
    lookup: "{url}: dial tcp: {no_answer}"
    handshake: "{url}: {expired}"
    unavailable: "unexpected status 503 Service Unavailable"
    overloaded: "unexpected status 503 Service Unavailable"
    quota: "unexpected status 429 Too Many Requests"
    invalid: "unexpected status 400 Bad Request"
    unauthenticated: "unexpected status 401 Unauthorized"
    missing: "unexpected status 404 Not Found"
    unimplemented: "unexpected status 404 Not Found"
    internal: "unexpected status 500 Internal Server Error"
    "*": "{failure.any}"
  failure.grpc:
    timeout: "rpc error: code = DeadlineExceeded desc = context deadline exceeded"
    deadline: "rpc error: code = Canceled desc = context canceled"
    refused: 'rpc error: code = Unavailable desc = connection error: desc = "transport: Error while dialing: {dial_refused}"'
    reset: "rpc error: code = Unavailable desc = error reading from server: EOF"
    lookup: "rpc error: code = Unavailable desc = dns: A record lookup error: {no_answer}"
    handshake: 'rpc error: code = Unavailable desc = connection error: desc = "transport: authentication handshake failed: {expired}"'
    unavailable: "rpc error: code = Unavailable desc = service unavailable"
    overloaded: "rpc error: code = ResourceExhausted desc = too many requests in flight"
    quota: "rpc error: code = ResourceExhausted desc = quota exceeded"
    invalid: "rpc error: code = InvalidArgument desc = invalid request"
    unauthenticated: "rpc error: code = Unauthenticated desc = unauthenticated"
    missing: "rpc error: code = NotFound desc = not found"
    unimplemented: "rpc error: code = Unimplemented desc = unknown service {rpc_service}"
    internal: "rpc error: code = Internal desc = internal error"
    "*": "{failure.any}"
  connecting: "failed to connect to `user={component:snake} database={database}`"
  failure.postgresql:
    timeout: "timeout: context deadline exceeded"
    refused: "{connecting}: {peer_ip}:{peer_port} ({peer_host}): dial error: {dial_refused}"
    reset: conn closed
    lookup: "{connecting}: hostname resolving error: {no_answer}"
    connections: "{connecting}: {peer_ip}:{peer_port} ({peer_host}): server error: FATAL: sorry, too many clients already (SQLSTATE 53300)"
    overloaded: "{connecting}: {peer_ip}:{peer_port} ({peer_host}): server error: FATAL: sorry, too many clients already (SQLSTATE 53300)"
    unauthenticated: '{connecting}: {peer_ip}:{peer_port} ({peer_host}): failed SASL auth: FATAL: password authentication failed for user "{component:snake}" (SQLSTATE 28P01)'
    readonly: "ERROR: cannot execute {sql_verb} in a read-only transaction (SQLSTATE 25006)"
    deadlock: "ERROR: deadlock detected (SQLSTATE 40P01)"
    invalid: 'ERROR: new row for relation "{table}" violates check constraint "{table}_check" (SQLSTATE 23514)'
    internal: "ERROR: current transaction is aborted, commands ignored until end of transaction block (SQLSTATE 25P02)"
    "*": "{failure.any}"
  failure.redis:
    timeout: "read tcp {pod_ip}:{local_port}->{peer_ip}:{peer_port}: i/o timeout"
    reset: EOF
    pool: "redis: connection pool timeout"
    unauthenticated: WRONGPASS invalid username-password pair or user is disabled.
    overloaded: ERR max number of clients reached
    "*": "{failure.any}"
  failure.kafka:
    timeout: "[7] Request Timed Out: the request exceeded the user-specified time limit in the request"
    overloaded: "[89] Throttling Quota Exceeded: The throttling quota has been exceeded"
    unauthenticated: "[58] SASL Authentication Failed: SASL Authentication failed"
    "*": "{failure.any}"
  failure.any:
    deadline: context canceled
    refused: "{dial_refused}"
    reset: "{read_reset}"
    lookup: "dial tcp: {no_answer}"
    handshake: "{expired}"
    breaker: circuit breaker is open
    pool: "acquire: context deadline exceeded"
    unreadable: "{undecodable}"
    "*": unexpected reply

series:
  go_goroutines:
    {
      type: gauge,
      help: Number of goroutines that currently exist.,
      value: 19 + 3 * workers_busy + queue_depth + pool_waiting,
    }
  go_memstats_heap_inuse_bytes: { type: gauge, help: Number of heap bytes that are in use., value: 780000 * memory_mb }
  go_gc_duration_seconds_sum:
    {
      type: counter,
      help: Time for which collections stopped the world.,
      value: 0.001 * gc_pause_ms_per_s,
      fraction: true,
    }
  server_requests_in_flight: { type: gauge, help: Requests being served., value: workers_busy }
  server_requests_queued: { type: gauge, help: Requests waiting for a worker., value: queue_depth }
  client_pool_acquired_conns: { type: gauge, help: Connections in use., value: pool_in_use }
  client_pool_acquire_duration_seconds_total:
    { type: counter, help: Time spent waiting for a connection., value: pool_waiting, fraction: true }
