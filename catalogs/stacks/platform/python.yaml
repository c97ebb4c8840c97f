# gunicorn or grpcio, with requests, psycopg, redis-py and confluent-kafka.
id: python
extends: [application]
runs: [service, gateway, job, client]
error_type: Exception

formats:
  - line: "{time:comma} {level} [{source}] {trace}{text}{fields}{frames}{error}"
    error: "\n{error}"
    frames: "\nTraceback (most recent call last):\n{frames}"
    trace: "[trace_id={trace_id} span_id={span_id}] "
    levels: { info: INFO, warn: WARNING, error: ERROR }
  - line: '{"event": "{text}"{fields}{trace}, "logger": "{source}", "level": "{level}", "timestamp": "{time:iso_us}"{error}{frames}}'
    escape: true
    field: ', "{key}": {value}'
    quote: always
    error: ', "error": "{error}"'
    frames: ', "exception": "Traceback (most recent call last):\n{frames}"'
    trace: ', "trace_id": "{trace_id}"'
    levels: { warn: warning }
    peer: true

events:
  process.started:
    - when: { kind: service, protocol: http }
      level: info
      bare: true
      text: "[{time:seconds} +0000] [1] [INFO] Listening at: http://0.0.0.0:{port} (1)\n[{time:seconds} +0000] [7] [INFO] Booting worker with pid: 7\n{component} {version}"
    - { level: info, source: "{at.main}", text: "{booted}", fields: { version: "{version}" } }

phrases:
  at.main: "{component:snake}.main"
  at.access: "{component:snake}.access"
  at.server: "{component:snake}.middleware"
  at.handler: "{component:snake}.handlers"
  at.client: "{component:snake}.clients"
  at.task: "{component:snake}.tasks"
  frames.handler: |2-
      File "/app/{component:snake}/middleware.py", line {line}, in __call__
        return handler(request)
      File "/app/{component:snake}/handlers.py", line {line}, in {operation:snake}
        return to_response(result)
  frames.call: |2-
      File "/app/{component:snake}/clients/base.py", line {line}, in call
        return attempt()
      File "/app/{component:snake}/clients/{peer:snake}.py", line {line}, in {operation:snake}
        return self._send(request, timeout=self.timeout)
      File "/usr/local/lib/python3.11/site-packages/{via.frame}
  via.frame:
    http: "requests/sessions.py\", line 589, in request\n    resp = self.send(prep, **send_kwargs)"
    grpc: "grpc/_channel.py\", line 1181, in __call__\n    return _end_unary_response_blocking(state, call, False, None)"
    postgresql: "psycopg/cursor.py\", line 97, in execute\n    raise ex.with_traceback(None)"
    redis: "redis/client.py\", line 559, in execute_command\n    return self._execute_command(*args, **options)"
    kafka: "confluent_kafka/serializing_producer.py\", line 144, in produce\n    super().produce(topic, value, key)"
  frames.task: |2-
      File "/app/{component:snake}/tasks.py", line {line}, in run
        step(batch)
  exception: &exceptions
    - "AttributeError: 'NoneType' object has no attribute 'id'"
    - "IndexError: list index out of range"
    - "KeyError: 'currency'"
    - "ValueError: invalid literal for int() with base 10: ''"
    - "ZeroDivisionError: division by zero"
  chore_error: *exceptions
  undecodable: "google.protobuf.message.DecodeError: Error parsing message"
  expelled: 'cimpl.KafkaException: KafkaError{code=UNKNOWN_MEMBER_ID,val=25,str="Commit failed: Broker: Unknown member"}'
  unexported: "Failed to export traces to otel-collector:4317, error code: StatusCode.DEADLINE_EXCEEDED"

  pooled: "HTTPConnectionPool(host='{peer_host}', port={peer_port})"
  exceeded: "requests.exceptions.ConnectionError: {pooled}: Max retries exceeded with url: {path}"
  url: "for url: {peer_url}{path}"
  failure.http:
    timeout: "requests.exceptions.ReadTimeout: {pooled}: Read timed out. (read timeout={timeout_ms:s})"
    refused: '{exceeded} (Caused by NewConnectionError("HTTPConnection(host=''{peer_host}'', port={peer_port}): Failed to establish a new connection: [Errno 111] Connection refused"))'
    reset: "requests.exceptions.ConnectionError: ('Connection aborted.', ConnectionResetError(104, 'Connection reset by peer'))"
    lookup: '{exceeded} (Caused by NameResolutionError("HTTPConnection(host=''{peer_host}'', port={peer_port}): Failed to resolve ''{peer_host}'' ([Errno -3] Temporary failure in name resolution)"))'
    handshake: "requests.exceptions.SSLError: HTTPSConnectionPool(host='{peer_host}', port={peer_port}): Max retries exceeded with url: {path} (Caused by SSLError(SSLCertVerificationError(1, '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: certificate has expired (_ssl.c:1006)')))"
    unavailable: "requests.exceptions.HTTPError: 503 Server Error: Service Unavailable {url}"
    overloaded: "requests.exceptions.HTTPError: 503 Server Error: Service Unavailable {url}"
    quota: "requests.exceptions.HTTPError: 429 Client Error: Too Many Requests {url}"
    invalid: "requests.exceptions.HTTPError: 400 Client Error: Bad Request {url}"
    unauthenticated: "requests.exceptions.HTTPError: 401 Client Error: Unauthorized {url}"
    missing: "requests.exceptions.HTTPError: 404 Client Error: Not Found {url}"
    unimplemented: "requests.exceptions.HTTPError: 404 Client Error: Not Found {url}"
    internal: "requests.exceptions.HTTPError: 500 Server Error: Internal Server Error {url}"
    "*": "{failure.any}"
  ended: "grpc._channel._InactiveRpcError: <_InactiveRpcError of RPC that terminated with:\n\tstatus = StatusCode"
  failure.grpc:
    timeout: "{ended}.DEADLINE_EXCEEDED\n\tdetails = \"Deadline Exceeded\"\n>"
    refused: "{ended}.UNAVAILABLE\n\tdetails = \"failed to connect to all addresses; last error: UNKNOWN: ipv4:{peer_ip}:{peer_port}: Failed to connect to remote host: Connection refused\"\n>"
    reset: "{ended}.UNAVAILABLE\n\tdetails = \"Stream removed (Socket closed)\"\n>"
    lookup: "{ended}.UNAVAILABLE\n\tdetails = \"errors resolving {peer_host}:{peer_port}: [field:hostname lookup error:address lookup failed for {peer_host}:{peer_port}: Could not contact DNS servers]\"\n>"
    unavailable: "{ended}.UNAVAILABLE\n\tdetails = \"service unavailable\"\n>"
    overloaded: "{ended}.RESOURCE_EXHAUSTED\n\tdetails = \"too many requests in flight\"\n>"
    quota: "{ended}.RESOURCE_EXHAUSTED\n\tdetails = \"quota exceeded\"\n>"
    invalid: "{ended}.INVALID_ARGUMENT\n\tdetails = \"invalid request\"\n>"
    unauthenticated: "{ended}.UNAUTHENTICATED\n\tdetails = \"unauthenticated\"\n>"
    missing: "{ended}.NOT_FOUND\n\tdetails = \"not found\"\n>"
    unimplemented: "{ended}.UNIMPLEMENTED\n\tdetails = \"Method not found!\"\n>"
    internal: "{ended}.INTERNAL\n\tdetails = \"internal error\"\n>"
    "*": "{failure.any}"
  connecting: 'psycopg.OperationalError: connection failed: connection to server at "{peer_ip}", port {peer_port} failed'
  failure.postgresql:
    timeout: "psycopg.errors.QueryCanceled: canceling statement due to statement timeout"
    refused: "{connecting}: Connection refused\n\tIs the server running on that host and accepting TCP/IP connections?"
    reset: "psycopg.OperationalError: consuming input failed: server closed the connection unexpectedly\n\tThis probably means the server terminated abnormally\n\tbefore or while processing the request."
    lookup: "psycopg.OperationalError: failed to resolve host '{peer_host}': [Errno -3] Temporary failure in name resolution"
    pool: "psycopg_pool.PoolTimeout: couldn't get a connection after {timeout_ms:s} sec"
    connections: "{connecting}: FATAL:  sorry, too many clients already"
    overloaded: "{connecting}: FATAL:  sorry, too many clients already"
    unauthenticated: '{connecting}: FATAL:  password authentication failed for user "{component:snake}"'
    readonly: "psycopg.errors.ReadOnlySqlTransaction: cannot execute {sql_verb} in a read-only transaction"
    deadlock: "psycopg.errors.DeadlockDetected: deadlock detected"
    invalid: 'psycopg.errors.CheckViolation: new row for relation "{table}" violates check constraint "{table}_check"'
    internal: "psycopg.errors.InFailedSqlTransaction: current transaction is aborted, commands ignored until end of transaction block"
    "*": "{failure.any}"
  failure.redis:
    timeout: "redis.exceptions.TimeoutError: Timeout reading from {peer_host}:{peer_port}"
    refused: "redis.exceptions.ConnectionError: Error 111 connecting to {peer_host}:{peer_port}. Connection refused."
    reset: "redis.exceptions.ConnectionError: Connection closed by server."
    lookup: "redis.exceptions.ConnectionError: Error -3 connecting to {peer_host}:{peer_port}. Temporary failure in name resolution."
    pool: "redis.exceptions.ConnectionError: No connection available."
    unauthenticated: "redis.exceptions.AuthenticationError: invalid username-password pair or user is disabled."
    overloaded: "redis.exceptions.MaxClientsReachedError: max number of clients reached"
    "*": "{failure.any}"
  failure.kafka:
    timeout: 'cimpl.KafkaException: KafkaError{code=_MSG_TIMED_OUT,val=-192,str="Local: Message timed out"}'
    overloaded: "BufferError: Local: Queue full"
    unauthenticated: 'cimpl.KafkaException: KafkaError{code=_AUTHENTICATION,val=-169,str="Local: Authentication failure"}'
    "*": "{failure.any}"
  failure.any:
    deadline: "TimeoutError: the request's time is up"
    refused: "ConnectionRefusedError: [Errno 111] Connection refused"
    reset: "ConnectionResetError: [Errno 104] Connection reset by peer"
    lookup: "socket.gaierror: [Errno -3] Temporary failure in name resolution"
    handshake: "ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: certificate has expired (_ssl.c:1006)"
    breaker: "pybreaker.CircuitBreakerError: Timeout not elapsed yet, circuit breaker still open"
    pool: "urllib3.exceptions.EmptyPoolError: Pool is empty and a new connection can't be opened due to blocking mode."
    unreadable: "{undecodable}"
    "*": "RuntimeError: unexpected reply"

series:
  process_resident_memory_bytes: { type: gauge, help: Resident memory size in bytes., value: 1000000 * memory_mb }
  python_gc_pause_seconds_total:
    { type: counter, help: Time spent in garbage collection., value: 0.001 * gc_pause_ms_per_s, fraction: true }
  gunicorn_workers: { type: gauge, help: Number of workers., value: "1", when: { protocol: http } }
  threadpool_max_workers: { type: gauge, help: Threads that can serve., value: workers }
  threadpool_active_threads: { type: gauge, help: Threads that are serving., value: workers_busy }
  threadpool_queue_size: { type: gauge, help: Requests waiting for a thread., value: queue_depth }
  pool_connections_checked_out: { type: gauge, help: Connections that are checked out., value: pool_in_use }
  pool_requests_waiting: { type: gauge, help: Callers waiting for a connection., value: pool_waiting }
