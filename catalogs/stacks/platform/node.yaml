# Node with grpc-js, axios, pg, ioredis and kafkajs, and pino or winston.
id: node
extends: [application]
runs: [service, gateway, job, client]
error_type: Error

formats:
  - line: '{"level":{level},"time":{time:epoch_ms},"pid":1,"hostname":"{pod}","module":"{source}"{trace}{fields}{error}{frames},"msg":"{text}"}'
    escape: true
    field: ',"{key}":{value}'
    quote: always
    error: ',"err":"{error}"'
    frames: ',"stack":"{frames}"'
    trace: ',"trace_id":"{trace_id}","span_id":"{span_id}"'
    levels: { debug: "20", info: "30", warn: "40", error: "50" }
    peer: true
  - line: "{time:iso} {level}: [{source}] {text}{fields}{trace}{error}{frames}"
    error: "\n{error}"
    trace: " trace_id={trace_id}"

phrases:
  at.main: main
  at.access: access
  at.server: server
  at.handler: routes
  at.client: clients
  at.task: scheduler
  ticks: "    at process.processTicksAndRejections (node:internal/process/task_queues:95:5)"
  frames.handler: "    at toResponse (/app/dist/mappers.js:{line}:24)\n    at {operation:camel} (/app/dist/routes.js:{line}:12)\n{ticks}"
  frames.call: "{ticks}\n    at async {peer:pascal}Client.{operation:camel} (/app/dist/clients/{peer}.js:{line}:20)\n    at async withRetry (/app/dist/clients/retry.js:{line}:14)"
  frames.task: "    at Timeout.tick [as _onTimeout] (/app/dist/scheduler.js:{line}:9)\n    at listOnTimeout (node:internal/timers:581:17)"
  exception: &exceptions
    - "TypeError: Cannot read properties of undefined (reading 'id')"
    - "RangeError: Invalid time value"
    - "SyntaxError: Unexpected end of JSON input"
    - "TypeError: items is not iterable"
    - "TypeError: Do not know how to serialize a BigInt"
  chore_error: *exceptions
  undecodable: "Error: invalid wire type 7 at offset 3"
  expelled: "KafkaJSProtocolError: The coordinator is not aware of this member"
  unexported: "Export failed with non-retryable error: Request Timeout"

  answered: "AxiosError: Request failed with status code"
  failure.http:
    timeout: "AxiosError: timeout of {timeout_ms}ms exceeded"
    deadline: "CanceledError: canceled"
    unavailable: "{answered} 503"
    overloaded: "{answered} 503"
    quota: "{answered} 429"
    invalid: "{answered} 400"
    unauthenticated: "{answered} 401"
    missing: "{answered} 404"
    unimplemented: "{answered} 404"
    internal: "{answered} 500"
    "*": "{failure.any}"
  failure.grpc:
    timeout: "Error: 4 DEADLINE_EXCEEDED: Deadline exceeded after {timeout_ms:s}s,remote_addr={peer_ip}:{peer_port}"
    deadline: "Error: 1 CANCELLED: Cancelled by parent call"
    refused: "Error: 14 UNAVAILABLE: No connection established. Last error: Error: connect ECONNREFUSED {peer_ip}:{peer_port}"
    reset: "Error: 14 UNAVAILABLE: Connection dropped"
    lookup: "Error: 14 UNAVAILABLE: Name resolution failed for target dns:{peer_host}:{peer_port}"
    unavailable: "Error: 14 UNAVAILABLE: service unavailable"
    overloaded: "Error: 8 RESOURCE_EXHAUSTED: too many requests in flight"
    quota: "Error: 8 RESOURCE_EXHAUSTED: quota exceeded"
    invalid: "Error: 3 INVALID_ARGUMENT: invalid request"
    unauthenticated: "Error: 16 UNAUTHENTICATED: unauthenticated"
    missing: "Error: 5 NOT_FOUND: not found"
    unimplemented: "Error: 12 UNIMPLEMENTED: The server does not implement the method /{rpc_service}/{operation:pascal}"
    internal: "Error: 13 INTERNAL: internal error"
    "*": "{failure.any}"
  failure.postgresql:
    timeout: "Error: Query read timeout"
    reset: "Error: Connection terminated unexpectedly"
    pool: "Error: timeout exceeded when trying to connect"
    connections: "error: sorry, too many clients already"
    overloaded: "error: sorry, too many clients already"
    unauthenticated: 'error: password authentication failed for user "{component:snake}"'
    readonly: "error: cannot execute {sql_verb} in a read-only transaction"
    deadlock: "error: deadlock detected"
    invalid: 'error: new row for relation "{table}" violates check constraint "{table}_check"'
    internal: "error: current transaction is aborted, commands ignored until end of transaction block"
    "*": "{failure.any}"
  failure.redis:
    timeout: "Error: Command timed out"
    reset: "Error: Connection is closed."
    unauthenticated: "ReplyError: WRONGPASS invalid username-password pair or user is disabled."
    overloaded: "ReplyError: ERR max number of clients reached"
    "*": "{failure.any}"
  failure.kafka:
    timeout: "KafkaJSRequestTimeoutError: Request Produce(key: 0, version: 7) timed out"
    overloaded: "KafkaJSProtocolError: The throttling quota has been exceeded"
    unauthenticated: "KafkaJSSASLAuthenticationError: SASL PLAIN authentication failed"
    "*": "{failure.any}"
  failure.any:
    deadline: "AbortError: This operation was aborted"
    refused: "Error: connect ECONNREFUSED {peer_ip}:{peer_port}"
    reset: "Error: read ECONNRESET"
    lookup: "Error: getaddrinfo EAI_AGAIN {peer_host}"
    handshake: "Error: certificate has expired"
    breaker: "Error: Breaker is open"
    pool: "TimeoutError: ResourceRequest timed out"
    unreadable: "{undecodable}"
    "*": "Error: unexpected reply"

series:
  nodejs_heap_size_used_bytes:
    { type: gauge, help: Process heap size used from Node.js in bytes., value: 590000 * memory_mb }
  nodejs_gc_duration_seconds_sum:
    { type: counter, help: Time spent in garbage collection., value: 0.001 * gc_pause_ms_per_s, fraction: true }
  nodejs_active_handles:
    { type: gauge, help: Number of active libuv handles., value: 9 + workers_busy + queue_depth + pool_in_use }
  http_server_active_requests: { type: gauge, help: Number of active requests., value: workers_busy }
  limiter_queue_size: { type: gauge, help: Requests waiting their turn., value: queue_depth }
  pool_borrowed_connections: { type: gauge, help: Connections that are borrowed., value: pool_in_use }
  pool_waiting_count: { type: gauge, help: Callers waiting for a connection., value: pool_waiting }
