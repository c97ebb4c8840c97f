# Spring Boot with grpc-java, RestTemplate, HikariCP, the PostgreSQL driver, Lettuce and kafka-clients.
id: java
extends: [application]
runs: [service, gateway, job, client]
error_type: java.lang.RuntimeException

formats:
  - line: "{time:iso} {level} 1 --- [{component}] [{protocol.thread}] {trace}{source} : {text}{fields}{error}{frames}"
    error: "\n{error}"
    trace: "[{trace_id}-{span_id}] "
    levels: { info: " INFO", warn: " WARN", error: ERROR }
  - line: '{"@timestamp":"{time:iso}","@version":"1","message":"{text}","logger_name":"{source}","thread_name":"{protocol.thread}","level":"{level}"{trace}{fields}{error}{frames}}'
    escape: true
    field: ',"{key}":{value}'
    quote: always
    error: ',"exception":"{error}"'
    frames: ',"stack_trace":"{frames}"'
    trace: ',"traceId":"{trace_id}","spanId":"{span_id}"'
    levels: { info: INFO, warn: WARN, error: ERROR }
    peer: true

events:
  process.crashed: { level: error, bare: true, text: "Exception in thread \"main\" {exception}\n{frames.main}" }
  process.started:
    level: info
    source: "{at.main}"
    text: "Started {component:pascal}Application v{version} in {small}.{pid} seconds"

phrases:
  protocol.thread: { http: "http-nio-{port}-exec-{small}", grpc: "grpc-default-executor-{small}" }
  package: "com.{org}.{component:flat}"
  at.main: "{package}.{component:pascal}Application"
  at.access: "{package}.web.RequestLoggingFilter"
  at.server: "{package}.web.RequestGuard"
  at.handler: "{package}.{component:pascal}Service"
  at.client: "{package}.client.ResilientCaller"
  at.task: "{package}.tasks.ScheduledTasks"
  frames.handler: |-
    	at {package}.{component:pascal}Mapper.toResponse({component:pascal}Mapper.java:{line})
    	at {package}.{component:pascal}Service.{operation:camel}({component:pascal}Service.java:{line})
    	at org.springframework.aop.support.AopUtils.invokeJoinpointUsingReflection(AopUtils.java:355)
    	at java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)
    	at java.base/java.lang.Thread.run(Thread.java:840)
  frames.call: |-
    	at {via.frame}
    	at {package}.client.{peer:pascal}Client.{operation:camel}({peer:pascal}Client.java:{line})
    	at io.github.resilience4j.retry.Retry.lambda$decorateSupplier$4(Retry.java:301)
    	at {package}.client.ResilientCaller.call(ResilientCaller.java:{line})
    	at {package}.{component:pascal}Service.handle({component:pascal}Service.java:{line})
    	at org.springframework.aop.support.AopUtils.invokeJoinpointUsingReflection(AopUtils.java:355)
    	at org.springframework.aop.framework.ReflectiveMethodInvocation.proceed(ReflectiveMethodInvocation.java:163)
    	at java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)
    	at java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:635)
    	at java.base/java.lang.Thread.run(Thread.java:840)
  via.frame:
    http: org.springframework.web.client.RestTemplate.doExecute(RestTemplate.java:895)
    grpc: io.grpc.stub.ClientCalls.blockingUnaryCall(ClientCalls.java:167)
    postgresql: org.springframework.jdbc.core.JdbcTemplate.execute(JdbcTemplate.java:658)
    redis: io.lettuce.core.FutureSyncInvocationHandler.handleInvocation(FutureSyncInvocationHandler.java:75)
    kafka: org.apache.kafka.clients.producer.internals.FutureRecordMetadata.get(FutureRecordMetadata.java:67)
  frames.main: |-
    	at {package}.{component:pascal}Loop.step({component:pascal}Loop.java:{line})
    	at {package}.{component:pascal}Application.main({component:pascal}Application.java:{line})
  frames.task: |-
    	at {package}.tasks.ScheduledTasks.tick(ScheduledTasks.java:{line})
    	at org.springframework.scheduling.support.ScheduledMethodRunnable.run(ScheduledMethodRunnable.java:124)
    	at java.base/java.lang.Thread.run(Thread.java:840)
  exception: &exceptions
    - 'java.lang.NullPointerException: Cannot invoke "String.length()" because "code" is null'
    - "java.lang.IndexOutOfBoundsException: Index 0 out of bounds for length 0"
    - 'java.lang.NumberFormatException: For input string: ""'
    - "java.util.NoSuchElementException: No value present"
    - "java.lang.ArithmeticException: Rounding necessary"
  chore_error: *exceptions
  undecodable: "com.google.protobuf.InvalidProtocolBufferException: Protocol message contained an invalid tag (zero)."
  expelled: "org.apache.kafka.clients.consumer.CommitFailedException: Offset commit cannot be completed since the consumer is not part of an active group for auto partition assignment; it is likely that the consumer was kicked out of the group."
  unexported: "Failed to export spans. The request could not be executed. Full error message: timeout"

  io: 'org.springframework.web.client.ResourceAccessException: I/O error on {method} request for "{peer_url}{path}"'
  of_client: org.springframework.web.client.HttpClientErrorException
  of_server: org.springframework.web.client.HttpServerErrorException
  failure.http:
    timeout: "{io}: Read timed out"
    refused: "{io}: Connection refused"
    reset: "{io}: Connection reset"
    lookup: "{io}: {peer_host}\nCaused by: java.net.UnknownHostException: {peer_host}"
    handshake: "{io}: PKIX path validation failed: java.security.cert.CertPathValidatorException: validity check failed"
    unavailable: "{of_server}$ServiceUnavailable: 503 Service Unavailable: [no body]"
    overloaded: "{of_server}$ServiceUnavailable: 503 Service Unavailable: [no body]"
    quota: "{of_client}$TooManyRequests: 429 Too Many Requests: [no body]"
    invalid: "{of_client}$BadRequest: 400 Bad Request: [no body]"
    unauthenticated: "{of_client}$Unauthorized: 401 Unauthorized: [no body]"
    missing: "{of_client}$NotFound: 404 Not Found: [no body]"
    unimplemented: "{of_client}$NotFound: 404 Not Found: [no body]"
    internal: "{of_server}$InternalServerError: 500 Internal Server Error: [no body]"
    "*": "{failure.any}"
  status_of: io.grpc.StatusRuntimeException
  failure.grpc:
    timeout: "{status_of}: DEADLINE_EXCEEDED: CallOptions deadline exceeded after {timeout_ms:s}s. Name resolution delay 0.000000000 seconds. [closed=[], open=[[remote_addr={peer_host}/{peer_ip}:{peer_port}]]]"
    refused: "{status_of}: UNAVAILABLE: io exception\nCaused by: java.net.ConnectException: finishConnect(..) failed: Connection refused"
    reset: "{status_of}: UNAVAILABLE: Network closed for unknown reason"
    lookup: "{status_of}: UNAVAILABLE: Unable to resolve host {peer_host}"
    handshake: "{status_of}: UNAVAILABLE: io exception\nCaused by: java.security.cert.CertPathValidatorException: validity check failed"
    unavailable: "{status_of}: UNAVAILABLE: service unavailable"
    overloaded: "{status_of}: RESOURCE_EXHAUSTED: too many requests in flight"
    quota: "{status_of}: RESOURCE_EXHAUSTED: quota exceeded"
    invalid: "{status_of}: INVALID_ARGUMENT: invalid request"
    unauthenticated: "{status_of}: UNAUTHENTICATED: unauthenticated"
    missing: "{status_of}: NOT_FOUND: not found"
    unimplemented: "{status_of}: UNIMPLEMENTED: Method not found: {rpc_service}/{operation:pascal}"
    internal: "{status_of}: INTERNAL: internal error"
    "*": "{failure.any}"
  of_driver: org.postgresql.util.PSQLException
  failure.postgresql:
    timeout: "{of_driver}: ERROR: canceling statement due to user request"
    refused: "{of_driver}: Connection to {peer_host}:{peer_port} refused. Check that the hostname and port are correct and that the postmaster is accepting TCP/IP connections."
    reset: "{of_driver}: An I/O error occurred while sending to the backend."
    lookup: "{of_driver}: The connection attempt failed.\nCaused by: java.net.UnknownHostException: {peer_host}"
    pool: "java.sql.SQLTransientConnectionException: HikariPool-1 - Connection is not available, request timed out after {timeout_ms}ms (total={store_pool}, active={store_pool}, idle=0, waiting={small})"
    connections: "{of_driver}: FATAL: sorry, too many clients already"
    overloaded: "{of_driver}: FATAL: sorry, too many clients already"
    unauthenticated: '{of_driver}: FATAL: password authentication failed for user "{component:snake}"'
    readonly: "{of_driver}: ERROR: cannot execute {sql_verb} in a read-only transaction"
    deadlock: "{of_driver}: ERROR: deadlock detected"
    invalid: '{of_driver}: ERROR: new row for relation "{table}" violates check constraint "{table}_check"'
    internal: "{of_driver}: ERROR: current transaction is aborted, commands ignored until end of transaction block"
    "*": "{failure.any}"
  unconnected: "io.lettuce.core.RedisConnectionException: Unable to connect to {peer_host}/<unresolved>:{peer_port}"
  failure.redis:
    timeout: "io.lettuce.core.RedisCommandTimeoutException: Command timed out after {timeout_ms} millisecond(s)"
    refused: "{unconnected}\nCaused by: java.net.ConnectException: Connection refused"
    reset: "io.lettuce.core.RedisException: Connection disconnected"
    lookup: "{unconnected}\nCaused by: java.net.UnknownHostException: {peer_host}"
    unauthenticated: "{unconnected}\nCaused by: io.lettuce.core.RedisCommandExecutionException: WRONGPASS invalid username-password pair or user is disabled."
    overloaded: "{unconnected}\nCaused by: io.lettuce.core.RedisCommandExecutionException: ERR max number of clients reached"
    "*": "{failure.any}"
  of_kafka: org.apache.kafka.common.errors
  failure.kafka:
    timeout: "{of_kafka}.TimeoutException: Expiring 1 record(s) for {topic}-0:{timeout_ms} ms has passed since batch creation"
    refused: "{of_kafka}.NetworkException: Connection to node 0 could not be established: connection refused"
    reset: "{of_kafka}.NetworkException: Disconnected from node 0"
    overloaded: "{of_kafka}.ThrottlingQuotaExceededException: The throttling quota has been exceeded."
    unauthenticated: "{of_kafka}.SaslAuthenticationException: Authentication failed: Invalid username or password"
    "*": "{failure.any}"
  failure.any:
    deadline: "java.util.concurrent.TimeoutException: the request's time is up"
    breaker: "io.github.resilience4j.circuitbreaker.CallNotPermittedException: CircuitBreaker '{peer}' is OPEN and does not permit further calls"
    pool: "io.github.resilience4j.bulkhead.BulkheadFullException: Bulkhead '{peer}' is full and does not permit further calls"
    lookup: "java.net.UnknownHostException: {peer_host}: Temporary failure in name resolution"
    handshake: "javax.net.ssl.SSLHandshakeException: PKIX path validation failed"
    unreadable: "{undecodable}"
    "*": "java.lang.IllegalStateException: unexpected reply"

series:
  jvm_memory_used_bytes:
    {
      type: gauge,
      help: The amount of used memory.,
      by: area,
      value: { heap: 660000 * memory_mb, nonheap: 250000 * memory_mb },
    }
  jvm_gc_pause_seconds_sum:
    { type: counter, help: Time spent in collection pauses., value: 0.001 * gc_pause_ms_per_s, fraction: true }
  jvm_threads_live_threads: { type: gauge, help: The current number of live threads., value: 24 + workers }
  executor_active_threads: { type: gauge, help: Threads that are running tasks., value: workers_busy }
  executor_pool_max_threads: { type: gauge, help: The most threads allowed in the pool., value: workers }
  executor_queued_tasks: { type: gauge, help: Tasks that are queued to be run., value: queue_depth }
  hikaricp_connections_active: { type: gauge, help: Active connections., value: pool_in_use, when: { database: true } }
  hikaricp_connections_pending: { type: gauge, help: Pending threads., value: pool_waiting, when: { database: true } }
  httpcomponents_httpclient_pool_total_connections:
    { type: gauge, help: Leased connections., value: pool_in_use, labels: { state: leased }, when: { database: false } }
  httpcomponents_httpclient_pool_total_pending:
    { type: gauge, help: Requests waiting for a connection., value: pool_waiting, when: { database: false } }
