# The wording of every case that has no platform. Stored testbeds are made again from it, so no word may change.
id: classic

events:
  process.started: { level: info, text: listening for requests }
  process.crashed: { level: error, text: "uncaught {exception}; shutting down" }

  request.served:
    - { when: { slow: false }, level: info, text: "served {operation} with {status} in {took_ms} ms" }
    - { when: { slow: true }, level: warn, text: "served {operation} with {status} in {took_ms} ms" }
  request.dropped: { level: warn, text: "dropped {operation}: all {workers} workers are busy" }
  request.rejected: { level: warn, text: "rejected {operation}: {reason}" }
  handler.threw: { level: error, text: "unhandled error in {operation}: {exception}" }
  handler.aborted: { level: error, text: "{operation} was aborted" }

  call.failed:
    - { when: { retrying: false }, level: error, text: "call to {peer} {operation} failed: {failure}" }
    - { when: { retrying: true }, level: warn, text: "call to {peer} {operation} failed: {failure}; retrying" }
  breaker.opened: { level: warn, text: "circuit breaker for {peer} opened" }

  disk.full: { level: error, text: "could not extend file for {operation}: No space left on device" }
  lock.waited: { level: warn, text: "{operation} waited {waited_ms} ms for a row lock" }
  statement.slow: { level: warn, text: "duration: {took_ms} ms  statement: {operation}" }
  message.refused: { level: error, text: "refused a message: {unacknowledged} are unacknowledged" }
  message.abandoned: { level: error, text: "moved a message to the dead-letter topic after {deliveries} deliveries" }

  job.started: { level: info, text: scheduled job started }
  job.finished: { level: info, text: scheduled job finished }
  upload.failed: { level: error, text: "could not upload usage events: the collector did not answer" }
  chore.failed: { level: error, text: "could not {chore}: {chore_error}" }
  health.checked: { level: info, text: "health check passed in {took_ms} ms" }
  metrics.flushed: { level: info, text: "flushed {points} metric points" }
  connections.closed: { level: info, text: "closed {count} idle connections" }
  discovery.refreshed: { level: info, text: service discovery refreshed }
  field.deprecated: { level: warn, text: 'deprecated field "locale_v1" was read {reads} times' }
  timer.late: { level: warn, text: "timer fired {late_ms} ms late" }

phrases:
  failure:
    timeout: "timed out after {timeout_ms} ms"
    deadline: context deadline exceeded
    refused: connect ECONNREFUSED
    reset: read ECONNRESET
    lookup: getaddrinfo EAI_AGAIN
    handshake: "TLS handshake failed: certificate has expired or is not yet valid"
    breaker: circuit breaker is open
    unavailable: service unavailable
    pool: no connection became free in the pool
    overloaded: server is at capacity
    quota: 429 Too Many Requests
    internal: internal error
    unreadable: "could not decode the response: unexpected wire type"
    invalid: invalid argument
    unauthenticated: authentication failed
    missing: not found
  reason:
    token: token is expired
    credential: credential was not accepted
    value: 'field "{field}" failed validation'
    encoding: "could not decode message: invalid tag"
    path: no such record
  exception:
    - "TypeError: Cannot read properties of undefined (reading 'id')"
    - "RangeError: Invalid array length"
    - "SyntaxError: Unexpected end of JSON input"
    - "TypeError: Cannot read properties of null (reading 'length')"
    - "Error: assertion failed: items must not be empty"
  chore:
    - export usage statistics
    - refresh feature flags
    - upload the audit file
    - renew the leader lease
    - sync translations
  # Healthy noise draws on the same phrases as real trouble, so that no phrase gives a fault away.
  chore_error:
    - timed out
    - connect ECONNREFUSED
    - getaddrinfo EAI_AGAIN
    - "TLS handshake failed: certificate has expired or is not yet valid"
    - 429 Too Many Requests
    - "could not decode the response: unexpected wire type"
    - no connection became free in the pool
    - "TypeError: Cannot read properties of undefined (reading 'id')"
    - "RangeError: Invalid array length"
    - No space left on device
    - "could not decode message: invalid tag"
    - token is expired
    - credential was not accepted
