# A node's kernel, and node-exporter.
id: kernel
runs: [node]

formats:
  - line: "{time:iso_us} {component} kernel: {text}"

events:
  table.full: { level: warn, text: "nf_conntrack: nf_conntrack: table full, dropping packet" }

labels: { job: node-exporter, instance: "{component}" }
series:
  node_cpu_seconds_total:
    type: counter
    help: Seconds the CPUs spent in each mode.
    by: mode
    fraction: true
    value: { user: 0.85 * cpu_cores, system: 0.15 * cpu_cores, idle: node_cores - cpu_cores }
  node_pressure_cpu_waiting_seconds_total:
    { type: counter, help: Time that processes have waited for CPU time., value: cpu_waiting_ratio, fraction: true }
  node_memory_MemTotal_bytes:
    { type: gauge, help: Memory information field MemTotal_bytes., value: 1048576 * node_memory_mb }
  node_memory_MemAvailable_bytes:
    {
      type: gauge,
      help: Memory information field MemAvailable_bytes.,
      value: 1048576 * node_memory_mb - 1048576 * memory_mb,
    }
  node_filesystem_size_bytes:
    {
      type: gauge,
      help: Filesystem size.,
      value: 1048576 * node_disk_mb,
      labels: &root { mountpoint: /, fstype: ext4 },
    }
  node_filesystem_avail_bytes:
    type: gauge
    help: Filesystem space available to non-root users.
    value: 1048576 * node_disk_mb - 1048576 * node_disk_mb * disk_used_ratio
    labels: *root
  node_disk_writes_completed_total:
    { type: counter, help: Writes completed successfully., value: "20", labels: &disk { device: sda } }
  node_disk_write_time_seconds_total:
    { type: counter, help: Seconds spent by all writes., value: 0.02 * disk_latency_ms, fraction: true, labels: *disk }
  node_nf_conntrack_entries:
    {
      type: gauge,
      help: Flow entries allocated for connection tracking.,
      value: node_connections * connection_table_ratio,
    }
  node_nf_conntrack_entries_limit:
    { type: gauge, help: Maximum size of the connection tracking table., value: node_connections }
  node_netstat_Tcp_RetransSegs_total: { type: counter, help: TCP segments sent again., value: retransmits_per_s }
