# Redis logs no command. redis_exporter runs beside it.
id: redis
runs: [cache]
speaks: [redis]
image: redis:7.0.15

formats:
  - line: "1:M {time:redis} {level} {text}"
    levels: { info: "*", warn: "#", error: "#" }

events:
  process.started: { level: info, text: Ready to accept connections }
  process.crashed: { level: error, text: "Redis 7.0.15 crashed by signal: 11, si_code: 1" }
  metrics.flushed:
    level: info
    text: "Background saving started by pid {pid}\n{pid}:C {time:redis} * DB saved on disk\n1:M {time:redis} * Background saving terminated with success"
  timer.late:
    level: info
    text: "Asynchronous AOF fsync is taking too long (disk is busy?). Writing the AOF buffer without waiting for fsync to complete, this may slow down Redis."
  chore.failed: { level: warn, text: "{chore_error}" }

phrases:
  chore_error:
    - "Client id={id} addr={caller_ip}:{local_port} scheduled to be closed ASAP for overcoming of output buffer limits."
    - "Error accepting a client connection: Connection reset by peer (conn: fd={small}{small})"

labels: { job: "{component}", namespace: "{namespace}", pod: "{pod}" }
series:
  redis_commands_processed_total: { type: counter, help: Commands processed., value: requests_per_s }
  redis_keyspace_hits_total:
    {
      type: counter,
      help: Lookups that found their key.,
      value: requests_per_s * cache_hit_ratio - writes_per_s * cache_hit_ratio,
    }
  redis_keyspace_misses_total:
    type: counter
    help: Lookups that did not.
    value: requests_per_s - writes_per_s - requests_per_s * cache_hit_ratio + writes_per_s * cache_hit_ratio
  redis_expired_keys_total: { type: counter, help: Keys that expired., value: expirations_per_s }
  redis_evicted_keys_total: { type: counter, help: Keys evicted for want of memory., value: evictions_per_s }
  redis_db_keys: { type: gauge, help: Keys held., value: cache_entries, labels: { db: db0 } }
  redis_memory_used_bytes:
    { type: gauge, help: Bytes allocated., value: 1100000 + 1000000 * memory_mb - 1000000 * base_memory_mb }
  redis_commands_duration_seconds_total:
    { type: counter, help: Time spent on commands., value: workers_busy, fraction: true }
  redis_errors_total: { type: counter, help: Error replies., value: errors_per_s }
  redis_start_time_seconds: { type: gauge, help: Start time since the epoch., value: started_s }
