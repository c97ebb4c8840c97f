# With log_connections, log_disconnections, log_lock_waits and log_min_duration_statement, and postgres_exporter beside it.
id: postgresql
runs: [database]
speaks: [postgresql]
image: postgres:15.8

formats:
  - line: "{time:spaced} UTC [{pid}] {source}{text}"

events:
  process.started: { level: info, text: "LOG:  database system is ready to accept connections" }
  process.crashed:
    { level: error, text: "LOG:  server process (PID {other_pid}) was terminated by signal 11: Segmentation fault" }
  database.promoted: { level: info, text: "LOG:  received promote request" }
  statement.slow:
    { level: info, source: "{app}", text: "LOG:  duration: {took_ms}.{micros} ms  execute <unnamed>: {sql}" }
  lock.waited:
    level: info
    source: "{app}"
    text: "LOG:  process {pid} acquired ShareLock on transaction {id} after {waited_ms}.{micros} ms\n{stamp}{app}STATEMENT:  {sql}"
  table.awaited:
    - when: { exclusive: true }
      level: info
      source: "{user}"
      text: "LOG:  process {pid} still waiting for AccessExclusiveLock on {relation}\n{stamp}{user}STATEMENT:  ALTER TABLE {table} ADD COLUMN note text"
    - when: { exclusive: false }
      level: info
      source: "{user}"
      text: "LOG:  process {pid} still waiting for AccessShareLock on {relation} at character 15\n{stamp}{user}STATEMENT:  SELECT * FROM {table} WHERE id = $1"
  deadlock.found:
    level: error
    source: "{user}"
    text: "ERROR:  deadlock detected\n{stamp}{user}DETAIL:  Process {pid} waits for ShareLock on transaction {id}; blocked by process {other_pid}.\n{stamp}{user}STATEMENT:  {sql}"
  transaction.old:
    level: info
    text: "LOG:  automatic vacuum of table \"{database}.public.{table}\": index scans: 0\n\ttuples: 0 removed, {id} remain, {bytes} are dead but not yet removable"
  index.built:
    {
      level: info,
      source: "{app}",
      text: "LOG:  duration: {id}.{micros} ms  statement: CREATE INDEX CONCURRENTLY ON {table} (created_at)",
    }
  connection.refused: { level: error, source: "{user}", text: "FATAL:  sorry, too many clients already" }
  request.dropped: { level: error, source: "{app}", text: "FATAL:  sorry, too many clients already" }
  request.rejected: { level: error, source: "{user}", text: "{reason}" }
  disk.full:
    level: error
    source: "{app}"
    text: "ERROR:  could not extend file \"base/16384/{local_port}\": No space left on device\n{stamp}{app}HINT:  Check free disk space."
  handler.aborted:
    level: error
    source: "{app}"
    text: "ERROR:  duplicate key value violates unique constraint \"{table}_pkey\"\n{stamp}{app}DETAIL:  Key (id)=({id}) already exists."
  chore.failed: { level: error, source: "{app}", text: "{chore_error}" }
  health.checked: { level: info, source: "{app}", text: "LOG:  connection authorized: user=app database={database}" }
  metrics.flushed:
    level: info
    source: "{app}"
    text: "LOG:  disconnection: session time: 0:00:0{small}.{micros} user=app database={database} host={caller_ip} port={local_port}"
  connections.closed:
    { level: info, source: "{app}", text: "LOG:  could not receive data from client: Connection reset by peer" }
  discovery.refreshed: { level: info, text: 'LOG:  automatic analyze of table "{database}.public.{table}"' }
  field.deprecated: { level: warn, source: "{app}", text: "WARNING:  there is no transaction in progress" }
  timer.late:
    { level: info, source: "{app}", text: 'LOG:  temporary file: path "base/pgsql_tmp/pgsql_tmp{pid}.0", size {id}' }

phrases:
  stamp: "{time:spaced} UTC [{pid}] "
  app: "app@{database} "
  user: "{peer:snake}@{database} "
  relation: "relation {local_port} of database 16384 after 1000.{micros} ms"
  reason:
    credential: 'FATAL:  password authentication failed for user "{peer:snake}"'
    value: 'ERROR:  new row for relation "{table}" violates check constraint "{field}_check"'
    encoding: 'ERROR:  invalid byte sequence for encoding "UTF8": 0x00'
  chore_error:
    - "ERROR:  canceling statement due to statement timeout"
    - "ERROR:  canceling statement due to lock timeout"
    - "ERROR:  could not serialize access due to concurrent update"
    - 'FATAL:  password authentication failed for user "reporting"'
    - 'ERROR:  relation "schema_history" does not exist at character 15'
    - "FATAL:  terminating connection due to idle-in-transaction timeout"

labels: { job: "{component}", namespace: "{namespace}", pod: "{pod}" }
series:
  pg_stat_database_xact_commit:
    {
      type: counter,
      help: Transactions that have been committed.,
      value: requests_per_s - errors_per_s,
      labels: &db { datname: "{database}" },
    }
  pg_stat_database_xact_rollback:
    { type: counter, help: Transactions that have been rolled back., value: errors_per_s, labels: *db }
  pg_stat_database_tup_returned:
    { type: counter, help: Rows returned by scans., value: rows_scanned_per_s + writes_per_s, labels: *db }
  pg_stat_database_tup_updated: { type: counter, help: Rows updated by queries., value: writes_per_s, labels: *db }
  pg_stat_database_active_time_seconds_total:
    { type: counter, help: Time spent executing statements., value: workers_busy, fraction: true, labels: *db }
  pg_stat_database_numbackends:
    { type: gauge, help: Backends connected to this database., value: db_connections, labels: *db }
  pg_stat_activity_count:
    type: gauge
    help: Number of connections in this state.
    labels: *db
    by: [state, wait_event_type]
    value:
      "active,": workers_busy + queue_depth - lock_waits
      "active,Lock": lock_waits
      "idle,Client": db_connections - workers_busy - queue_depth
  pg_settings_max_connections: { type: gauge, help: The most concurrent connections., value: max_connections }
  pg_replication_lag_seconds: { type: gauge, help: Replication lag behind the primary., value: lag_s }
  pg_replication_is_replica: { type: gauge, help: Whether the server is a replica., value: 1 - primary }
  kubelet_volume_stats_capacity_bytes:
    type: gauge
    help: Capacity in bytes of the volume.
    value: "107374182400"
    labels: &claim { job: kubelet, persistentvolumeclaim: "data-{pod}" }
  kubelet_volume_stats_used_bytes:
    { type: gauge, help: Number of used bytes in the volume., value: 107374182400 * disk_used_ratio, labels: *claim }
