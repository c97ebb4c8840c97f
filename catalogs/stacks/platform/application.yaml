# What a team's own code says, in any language. A language's stack extends it, and gives the phrases that begin with
# `failure.`, `exception`, `frames.` and `at.`.
id: application
extends: [opentelemetry]
speaks: [http, grpc]
image: "{org}/{component}:v{version}"

events:
  process.started:
    - { when: { kind: job }, level: info, source: "{at.main}", text: "{booted}", fields: { version: "{version}" } }
    - { level: info, source: "{at.main}", text: "{listening}", fields: { version: "{version}" } }
  process.crashed: { level: error, source: "{at.main}", text: "{fatal}", error: "{exception}", frames: "{frames.task}" }

  request.served:
    - when: { protocol: grpc }
      level: info
      source: "{at.access}"
      text: "{finished}"
      fields: { method: "{operation:pascal}", code: "{status}", duration_ms: "{took_ms}" }
    - level: info
      source: "{at.access}"
      text: "{finished}"
      fields: { method: "{method}", path: "{path}", status: "{http_status}", duration_ms: "{took_ms}" }
  request.dropped: { level: warn, source: "{at.server}", text: "{busy}", fields: { handler: "{operation}" } }
  request.rejected:
    level: warn
    source: "{at.server}"
    text: "{turned_away}"
    fields: { client: "{peer}", handler: "{operation}" }
    error: "{reason}"
  handler.threw:
    level: error
    source: "{at.handler}"
    text: "{unhandled}"
    fields: { handler: "{operation}" }
    error: "{exception}"
    frames: "{frames.handler}"
  handler.aborted: { level: warn, source: "{at.handler}", text: "{skipped}", fields: { item: "{id}" } }
  record.unreadable:
    level: error
    source: "{at.handler}"
    text: "{unloadable}"
    fields: { handler: "{operation}" }
    error: "{undecodable}"

  call.failed:
    - when: { retrying: true, failure: timeout }
      level: warn
      source: "{at.client}"
      text: "{will_retry}"
      fields: &timed { target: "{peer}", op: "{operation}", timeout_ms: "{timeout_ms}" }
      error: "{via.failure}"
    - when: { retrying: true }
      level: warn
      source: "{at.client}"
      text: "{will_retry}"
      fields: &untimed { target: "{peer}", op: "{operation}" }
      error: "{via.failure}"
    - when: { retrying: false, failure: timeout }
      level: error
      source: "{at.client}"
      text: "{gave_up}"
      fields: *timed
      error: "{via.failure}"
      frames: "{frames.call}"
    - when: { retrying: false }
      level: error
      source: "{at.client}"
      text: "{gave_up}"
      fields: *untimed
      error: "{via.failure}"
      frames: "{frames.call}"
  breaker.opened: { level: warn, source: "{at.client}", text: "{tripped}", fields: { target: "{peer}" } }
  endpoints.synced: { level: info, source: "{at.client}", text: "{synced}", fields: { endpoints: "{count}" } }
  commit.refused:
    { level: warn, source: "{at.client}", text: "{uncommitted}", fields: { topic: "{peer}" }, error: "{expelled}" }

  job.started: { level: info, source: "{at.task}", text: "{task_began}", fields: { run: "{id}" } }
  job.finished: { level: info, source: "{at.task}", text: "{task_ended}", fields: { rows: "{bytes}" } }
  upload.failed: { level: error, source: "{at.task}", text: "{unexported}" }
  chore.failed:
    level: error
    source: "{at.task}"
    text: "{unhandled}"
    fields: { task: "{operation}" }
    error: "{chore_error}"
    frames: "{frames.task}"
  health.checked: { level: info, source: "{at.server}", text: "{healthy}", fields: { duration_ms: "{took_ms}" } }
  metrics.flushed: { level: info, source: "{at.task}", text: "{flushed}" }
  connections.closed: { level: info, source: "{at.client}", text: "{reaped}" }
  discovery.refreshed: { level: info, source: "{at.task}", text: "{reloaded}" }
  field.deprecated: { level: warn, source: "{at.handler}", text: "{deprecated}" }
  timer.late: { level: info, source: "{at.task}", text: "{overran}" }

phrases:
  via.failure:
    http: "{failure.http}"
    grpc: "{failure.grpc}"
    postgresql: "{failure.postgresql}"
    redis: "{failure.redis}"
    kafka: "{failure.kafka}"
  booted: [starting run, "{component} starting", worker started, beginning batch]
  listening:
    ["listening on :{port}", server started, "{component} is ready to accept connections", "serving on port {port}"]
  fatal: [fatal error in background worker, "unrecoverable error, exiting", shutting down after an uncaught error]
  finished: [request completed, handled request, finished call, request, served]
  busy: [request queue is full, "no worker available, rejecting", shedding request]
  turned_away: [request rejected, refusing request, bad request from client, request did not pass checks]
  unhandled: [unhandled error, unexpected exception, processing failed, internal error, something went wrong]
  skipped: [skipping item, item could not be processed, ignoring a bad row]
  unloadable: [could not load state, failed to restore the saved record, reading stored value failed]
  will_retry:
    ["call failed, retrying", retrying request, "attempt failed, will try again", transient error from dependency]
  gave_up:
    [
      call failed,
      dependency request failed,
      "error calling {peer}",
      downstream error,
      "{peer} did not answer as expected",
    ]
  tripped: [circuit opened, "breaker changed state from closed to open", pausing calls to an unhealthy dependency]
  synced: ["endpoints refreshed for {peer}", "resolver state updated for {peer}", "renewed the watch on {peer}"]
  uncommitted: [commit failed, could not commit offsets, acknowledging the batch failed]
  task_began: [scheduled task started, running maintenance, starting periodic rebuild]
  task_ended: [scheduled task finished, maintenance done, periodic rebuild complete]
  healthy: [health check ok, readiness check passed, self test passed]
  flushed:
    [
      "flushed {points} {noun} events",
      "wrote {points} audit records",
      "batch of {points} sent",
      "pruned {points} stale {noun} entries",
    ]
  reaped: ["closed {count} idle connections", "recycled {count} connections past their lifetime"]
  reloaded: [feature flags refreshed, configuration is unchanged, signing keys reloaded, "{noun} table refreshed"]
  deprecated:
    - "field {noun}_v1 is deprecated, and was read {reads} times"
    - "{reads} requests gave {noun} in the old format, which will be removed"
    - "falling back to the default {noun} for {reads} records"
    - "unknown {noun} in {reads} rows, ignoring"
    - "{noun} lookup returned duplicates ({reads})"
  overran:
    - "{noun} sync took {late_ms} ms"
    - "rebuilt the {noun} index in {late_ms} ms"
    - "renewed the lease on {noun}-sweeper after {late_ms} ms"
    - "{noun} cleanup done in {late_ms} ms"
  reason:
    token: token has expired
    credential: invalid client credentials
    value: "validation failed on '{field}': out of range"
    encoding: "{undecodable}"
    path: record not found

series:
  process_start_time_seconds: { type: gauge, help: Start time of the process since the epoch., value: started_s }
  retry_attempts_total: { type: counter, help: Outgoing attempts that were retries., value: retries_per_s }
  dns_lookups_total: { type: counter, help: Names looked up., value: lookups_per_s }
  client_connections_opened_total: { type: counter, help: Outgoing connections opened., value: connections_per_s }
  db_client_connection_count: { type: gauge, help: Connections open to databases., value: db_connections }
  output_file_size_bytes: { type: gauge, help: Size of the file that was last written., value: 1048576 * file_mb }
